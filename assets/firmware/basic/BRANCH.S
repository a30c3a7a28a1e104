* GOTO, GOSUB, RETURN, POP, IF and ON.
*
* GOSUB leaves this frame on the stack, from the top:
*
*   T_GOSUB, CURLIN (2), TXTPTR (2), the statement's return address (2)

              SECTION
DO_GOSUB      ENTRY $D921
              LDA   #3
              JSR   CHKMEM
              LDY   TXTPTR+1
              PHY
              LDY   TXTPTR
              PHY
              LDY   CURLIN+1
              PHY
              LDY   CURLIN
              PHY
              LDY   #T_GOSUB
              PHY

* Goes on at the line whose number is at TXTPTR.

BR_JUMP       ENTRY $D935
              JSR   CHRGOT
              JSR   GOTO
              JMP   NEWSTT

* GOTO reads a line number and puts TXTPTR before that line. GOTO2 takes
* the number from LINNUM. A line that is well ahead is looked for from
* here, and any other from the program's start.

              SECTION
GOTO          ENTRY $D93E
              JSR   LINGET
GOTO2         ENTRY $D941
              JSR   REMN
              LDA   CURLIN+1
              CMP   LINNUM+1
              BCC   :AHEAD
              JSR   FNDLIN
              BRA   :FOUND
:AHEAD        INY
              JSR   ADDON
              LDX   TXTPTR+1
              JSR   FNDLIN2
:FOUND        BCC   UNDERR
              LDY   LOWTR+1
              LDA   LOWTR
              JMP   MEM_BEFORE
UNDERR        ENTRY $D97C
              LDX   #E_LINE
              JMP   ERROR

* Both forget any loops that the subroutine began, and end with an RTS to
* the return address under its frame.

              SECTION
DO_POP        CLC
              BRA   BR_LEAVE
DO_RETURN     ENTRY $D96B
              SEC
BR_LEAVE      BNE   :DONE
              ROR   COUNT         ; bit 7: RETURN
              LDA   #$FF          ; no loop has this variable
              STA   FORPNT+1
              JSR   LOOP_FIND
              TXS
              CMP   #T_GOSUB
              BNE   :NONE
              PLA
              PLA
              PLX
              BIT   COUNT
              BMI   :RETURN
              PLA
              PLA
:DONE         RTS
:RETURN       STA   CURLIN
              STX   CURLIN+1
              PLA
              PLY
              JSR   MEM_AT
              JMP   DATA          ; skip the line numbers after GOSUB
:NONE         LDX   #E_RETURN
              JMP   ERROR

              SECTION
DO_IF         ENTRY $D9C9
              JSR   FRMEVL
              LDA   (TXTPTR)
              CMP   #T_GOTO
              BEQ   :TEST
              LDA   #T_THEN
              JSR   SYNCHR
:TEST         LDX   FAC           ; only zero has the exponent 0
              BEQ   :FALSE
              JSR   CHRGOT
              BCC   :NUMBER
              JMP   EXECUTE
:NUMBER       JMP   GOTO
:FALSE        JMP   DO_REM

* ON N GOTO or GOSUB skips N - 1 numbers and goes to the next, if any.

              SECTION
DO_ON         ENTRY $D9EC
              JSR   GETBYT
              STX   COUNT
              CMP   #T_GOSUB
              BEQ   :LIST
              CMP   #T_GOTO
              BNE   :BAD
:LIST         PHA
:NUMBER       DEC   COUNT
              BEQ   :CHOSEN
              JSR   CHRGET
              JSR   LINGET
              CMP   #','
              BEQ   :NUMBER
              PLA
              RTS
:CHOSEN       PLA
              JMP   EXECUTE
:BAD          JMP   SYNERR
