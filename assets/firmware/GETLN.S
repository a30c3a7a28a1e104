* Reading a line into INBUF. It ends with Return, and X is its length.
*
* GETLNZ   starts a new row and shows PROMPT.
* GETLN    shows PROMPT, GETLN0 shows A, and GETLN1 shows nothing.
* NXTCHAR  goes on with a line of X characters.
*
* The left arrow or Delete takes a character back, the right arrow
* retypes the one under the cursor, and Control-X starts again. The
* bell warns from the 249th character, and the 256th cancels the line.
*
* Destroys A, Y.

              SECTION TEXT
NXTCHAR       ENTRY $FD75
              JSR   LINE_READ
              CMP   #K_LEFT
              BEQ   :BACK
              CMP   #K_CANCEL
              BEQ   :CANCEL
              STA   INBUF,X
              CMP   #K_RETURN
              BEQ   :RETURN
              JSR   LINE_ECHO
              INX
              BEQ   :CANCEL
              CPX   #249
              BCC   NXTCHAR
              JSR   BELL
              BRA   NXTCHAR
:CANCEL       LDA   #"\"
              JSR   COUT
              JMP   GETLNZ
:BACK         JMP   LINE_BACK
:RETURN       JMP   CROUT1

              SECTION TEXT
GETLN         ENTRY $FD6A
              LDA   PROMPT
GETLN0        ENTRY $FD6C
              JSR   COUT
GETLN1        ENTRY $FD6F
              LDX   #0
              JMP   NXTCHAR

              SECTION TEXT
LINE_BACK     JSR   COUT
              TXA
              BEQ   GETLNZ
              DEX
              JMP   NXTCHAR

GETLNZ        ENTRY $FD67
              JSR   CROUT
              JMP   GETLN

* Slot 3's firmware obeys its control codes only when a program prints
* them, so that the up arrow does not clear the screen.

              SECTION TEXT
LINE_ECHO     CMP   #K_UP
              BCC   :SHOW
              CMP   #K_SPACE
              BCS   :SHOW
              JSR   TEXT_SLOT3
              BCC   :SHOW
              RTS
:SHOW         JMP   COUT

* Reads a key, giving what Delete and the right arrow stand for.

              SECTION TEXT
LINE_READ     JSR   RDCHAR
              CMP   #K_RIGHT
              BEQ   :RETYPE
              CMP   #K_DELETE
              BNE   :DONE
              LDA   #K_LEFT
:DONE         RTS
:RETYPE       JSR   KEY_UNDER

* Turns the screen code in A into a normal character.

LINE_PLAIN    ORA   #$80
              BIT   #$60
              BNE   :DONE
              ORA   #$40
:DONE         RTS
