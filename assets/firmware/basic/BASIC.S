* An Applesoft-compatible BASIC. Start reading at EDITOR, which takes
* what is typed, and EXECUTE, which runs it.
*
* The language is that of the Applesoft II BASIC Programming Reference
* Manual. The entry points, with their names and registers, are those
* of John Crossley's "Applesoft Internal Entry Points".
*
* DO_xxx carries out a statement, and FN_xxx is a function. Where a
* comment gives an address as Y,A or Y,X, the high byte is in Y.

              PUT   basic/ZEROPAGE
              PUT   basic/TOKENS
              PUT   basic/START
              PUT   basic/MEMORY
              PUT   basic/ERRORS

              PUT   basic/EDITOR
              PUT   basic/CRUNCH
              PUT   basic/LINES
              PUT   basic/LISTING

              PUT   basic/EXECUTE
              PUT   basic/SYNTAX
              PUT   basic/BRANCH
              PUT   basic/LOOP

              PUT   basic/FORMULA
              PUT   basic/OPERAND
              PUT   basic/LOGIC
              PUT   basic/INTEGER
              PUT   basic/DEFFN

              PUT   basic/VARIABLE
              PUT   basic/ARRAY
              PUT   basic/ASSIGN
              PUT   basic/HEAP
              PUT   basic/GARBAGE
              PUT   basic/STRING

              PUT   basic/PRINT
              PUT   basic/INPUT
              PUT   basic/SCREEN
              PUT   basic/GRAPHICS
              PUT   basic/MACHINE
              PUT   basic/TAPE
