* BASIC's memory. Programs PEEK and POKE it, so the addresses are those
* of the Applesoft II Reference Manual, appendix L, and the names are
* mostly those of Crossley's "Applesoft Internal Entry Points".
* A pointer is two bytes, the low one first.

GOWARM        =     $00           ; a JMP to the prompt
GOSTROUT      =     $03           ; a JMP to STROUT
USRJMP        =     $0A           ; a JMP to the user's USR routine
CHARAC        =     $0D           ; two characters that end a string
ENDCHR        =     $0E
COUNT         =     $0F           ; subscripts, or a line's size
DIMFLG        =     $10           ; bit 7 during DIM
VALTYP        =     $11           ; $FF for a string, 0 for a number
INTFLG        =     $12           ; $80 for an integer variable
DATAFLG       =     $13           ; while crunching: what ends plain text
SUBFLG        =     $14           ; $80: real, simple variables only;
                                  ; $40: an array with no subscripts
INPUTFLG      =     $15           ; 0 for INPUT, $40 GET, $98 READ
CPRMASK       =     $16           ; a comparison: 1 >, 2 =, 4 <
LINNUM        =     $50           ; a line number or an address
TEMPPT        =     $52           ; the next free descriptor in TEMPST
LASTPT        =     $53           ; the last one used
TEMPST        =     $55           ; three descriptors of results
INDEX         =     $5E           ; scratch pointers
DEST          =     $60
RESULT        =     $62           ; five bytes for multiplying

* Memory holds, going up: the program, simple variables, arrays, free
* room and strings.

TXTTAB        =     $67           ; the program
VARTAB        =     $69           ; simple variables (LOMEM)
ARYTAB        =     $6B           ; arrays
STREND        =     $6D           ; free room
FRETOP        =     $6F           ; strings
FRESPC        =     $71           ; where a new string is being written
MEMSIZ        =     $73           ; the end of strings (HIMEM)

CURLIN        =     $75           ; the line running; $FFxx if typed
OLDLIN        =     $77           ; the line that CONT goes on with
OLDTEXT       =     $79           ; TXTPTR before the current statement
DATLIN        =     $7B           ; the line that READ has reached
DATPTR        =     $7D           ; and the place in it
INPTR         =     $7F           ; where INPUT, GET or READ is reading
VARNAM        =     $81           ; the last variable's name
VARPNT        =     $83           ; and its value's address
FORPNT        =     $85           ; the variable being assigned
FNCNAM        =     $8A           ; the FN being defined or called
TEMP3         =     $8A           ; a packed number
DSCPTR        =     $8C           ; a string's descriptor
JMPADRS       =     $90           ; a JMP that users' routines complete
TEMP1         =     $93           ; a packed number
HIGHDS        =     $94           ; the end of a block's destination
HIGHTR        =     $96           ; the end of the block
TEMP2         =     $98           ; a packed number
LOWTR         =     $9B           ; a block, line, variable or array

* A number in FAC or ARG is an exponent, four bytes of mantissa and a
* sign. A string in FAC is the address of its descriptor: a length and
* the address of the characters.

FAC           =     $9D
DSCTMP        =     $9D           ; a descriptor being made
FACPTR        =     $A0           ; FAC's descriptor
FACSIGN       =     $A2
ARG           =     $A5
ARGPTR        =     $A8           ; ARG's descriptor
ARGSIGN       =     $AA
SGNCPR        =     $AB           ; FACSIGN EOR ARGSIGN
FACEXT        =     $AC           ; a fifth byte of FAC's mantissa
STRNG1        =     $AB           ; scratch pointers for strings
STRNG2        =     $AD

PRGEND        =     $AF           ; the end of the program
CHRGET        =     $B1           ; see basic/START
CHRGOT        =     $B7
TXTPTR        =     $B8           ; the byte of program being read
RNDSEED       =     $C9
AUTORUN       =     $D6           ; bit 7: every command means RUN
ERRFLG        =     $D8           ; bit 7: ONERR is in force
ERRLIN        =     $DA           ; the line of the last error,
ERRPOS        =     $DC           ; TXTPTR before its statement,
ERRNUM        =     $DE           ; its code,
ERRSTK        =     $DF           ; and S before its statement
SHAPETAB      =     $E8           ; the shape table
FIRST         =     $F0           ; a graphics statement's first number
SPDBYT        =     $F1           ; 256 - SPEED
TRCFLG        =     $F2           ; bit 7: TRACE is on
ORMASK        =     $F3           ; $40 during FLASH
ONERRPTR      =     $F4           ; the number after ONERR GOTO,
ONERRLIN      =     $F6           ; and the line that it is in
REMSTK        =     $F8           ; S before the current statement
ROTATION      =     $F9           ; from ROT=

AMPERV        =     $03F5         ; a JMP to the user's & routine

* The codes that ERROR takes in X, and that PEEK(222) gives

E_NEXT        =     0
E_SYNTAX      =     16
E_RETURN      =     22
E_DATA        =     42
E_QUANTITY    =     53
E_OVERFLOW    =     69
E_MEMORY      =     77
E_LINE        =     90
E_SUBSCRIPT   =     107
E_REDIM       =     120
E_DIVISION    =     133
E_DIRECT      =     149
E_TYPE        =     163
E_LONG        =     176
E_COMPLEX     =     191
E_CONTINUE    =     210
E_FUNCTION    =     224
E_INPUT       =     254
E_BREAK       =     255
