*-------------------------------------------------------------
* LAUNCH: a system program that loads a binary and runs it
*
* ProDOS starts only system programs, and only at $2000. This
* one moves into the bottom of the stack page, out of the way of
* any program from $0200 to $BEFF. If that returns, it quits.
*
* SETTINGS gives ADDRESS, LENGTH, BUFFER (1K that the program
* does not load over) and the macro FILENAME.
*-------------------------------------------------------------

         PUT   SETTINGS

MLI      =     $BF00
BITMAP   =     $BF58        ;a bit for each of pages 0 to 7
OPEN     =     $C8
READ     =     $CA
CLOSE    =     $CC
QUIT     =     $65

HOME     =     $FC58
RDKEY    =     $FD0C
PRBYTE   =     $FDDA
PRERR    =     $FF2D

         ORG   $2000

         LDX   #$FF
         TXS
         JSR   HOME
         LDX   #LAST-LOAD
:MOVE    LDA   STORED-1,X
         STA   LOAD-1,X
         DEX
         BNE   :MOVE
         JMP   LOAD

STORED   ORG   $0110

LOAD     LDA   BITMAP
         PHA
         AND   #%11110000   ;let ProDOS read into the text screen
         STA   BITMAP

         JSR   MLI
         DFB   OPEN
         DA    OPENING
         BCS   FAIL
         LDA   OPENED
         STA   READING+1
         JSR   MLI
         DFB   READ
         DA    READING
         BCS   FAIL
         JSR   MLI
         DFB   CLOSE
         DA    CLOSING

         PLA
         STA   BITMAP
         JSR   ADDRESS
LEAVE    JSR   MLI
         DFB   QUIT
         DA    QUITTING

FAIL     PHA                ;ProDOS's error number
         JSR   PRERR
         PLA
         JSR   PRBYTE
         JSR   RDKEY
         JMP   LEAVE

OPENING  DFB   3
         DA    NAME,BUFFER
OPENED   DFB   0
READING  DFB   4,0
         DA    ADDRESS,LENGTH,0
CLOSING  DFB   1,0          ;0 closes every file
QUITTING DFB   4
         DS    6
NAME     FILENAME
LAST
