* The * prompt. Numbers are hex, and a line may hold several commands.
*
*   300  300.31F  .32F   examine; Return alone shows the next few
*   300:A9 'A  :60       store bytes or characters; N ends the list
*   900<300.31FM  ...V   move, verify
*   300G  300L           run, list
*   12+34  12-34         add, subtract
*   I  N                 inverse, normal
*   Control-E            show the registers; then : changes them
*   6 Control-P  or -K   send output to a slot, or take input from it
*   Control-Y            call USRADR
*   Control-B  or -C     BASIC
*
* MON      rings the bell first. MONZ does not.
* MONZ4    carries out the line that is already in INBUF.
* GETNUM   reads hex digits from INBUF,Y into A2, and into A1 and A3
*          too if MODE is 0. X is 0 if there were none. Y is left
*          past the character that ended them, and A is that
*          character EOR $B0, plus $89.
* ZMODE    clears MODE and Y.

              SECTION MONITOR
MON           FIXED $FF65
              CLD
              JSR   BELL
MONZ          FIXED $FF69
              STA   LCROM         ; in case this is a copy in the card
              JMP   CMD_PROMPT

              SECTION MONITOR
ZMODE         ENTRY $FFC7
              STZ   MODE
              LDY   #0

* ProDOS switches the ROM in just before this address.

ROMRTS        FIXED $FFCB
              RTS

              SECTION
CMD_WRONG     JSR   BELL
CMD_PROMPT    CLD
              LDA   #"*"
              STA   PROMPT
              JSR   GETLNZ
              TXA
              BNE   MONZ4
              LDX   A1+1          ; an empty line: up to a multiple of 8
              LDA   #7
              ORA   A1
              STX   A2+1
              STA   A2
              JSR   XAM
              BRA   CMD_PROMPT

MONZ4         ENTRY $FF70
              STZ   MODE
              STZ   YSAV
:NEXT         LDY   YSAV
              JSR   GETNUM
              STY   YSAV
              LDA   INBUF-1,Y
              JSR   KEY_UPPER
              CMP   #K_RETURN
              BEQ   :LAST
              LDY   #CMD_END-CMD_TABLE
:FIND         DEY
              DEY
              DEY
              BMI   CMD_WRONG
              CMP   CMD_TABLE,Y
              BNE   :FIND
              JSR   CMD_CALL
              BRA   :NEXT
:LAST         JSR   CMD_FINISH
              BRA   CMD_PROMPT

* Runs the command at CMD_TABLE,Y, with Y = 0 and X from GETNUM.

              SECTION
CMD_CALL      CPY   #CMD_ACTIONS-CMD_TABLE
              BCC   :CALL
              STZ   MODE
:CALL         LDA   CMD_TABLE+2,Y
              PHA
              LDA   CMD_TABLE+1,Y
              PHA
              LDA   CMD_TABLE,Y
              LDY   #0
              RTS

* A space or the end of the line completes what MODE began.

              SECTION
CMD_FINISH    TXA
              BEQ   CMD_DONE      ; no number
              LDA   MODE
              CMP   #":"
              BEQ   CMD_STORE
              STZ   MODE
              CMP   #"+"
              BEQ   :ADD
              CMP   #"-"
              BEQ   :SUBTRACT
              JMP   XAM
:SUBTRACT     LDA   A1
              SBC   A2
              BRA   :ANSWER
:ADD          CLC
              LDA   A2
              ADC   A1
:ANSWER       PHA
              JSR   CROUT
              PLA
              JMP   PREQUALS

CMD_QUOTE     LDY   YSAV
              LDA   INBUF,Y
              CMP   #K_RETURN
              BEQ   CMD_DONE
              INC   YSAV
              STA   A2
CMD_STORE     LDA   A2
              STA   (A3)
              INC   A3
              BNE   CMD_DONE
              INC   A3+1
CMD_DONE      RTS

              SECTION
CMD_OPERATOR  STA   MODE
              RTS

              SECTION
CMD_TARGET    LDX   A2
              LDY   A2+1
              STX   A4
              STY   A4+1
              RTS

              SECTION
CMD_OUTPUT    LDA   A2
              JMP   OUTPORT

              SECTION
CMD_INPUT     LDA   A2
              JMP   INPORT

COMMAND       MAC
              DFB   ]1
              DA    ]2-1
              <<<

              SECTION
CMD_TABLE     COMMAND K_SPACE;CMD_FINISH
              COMMAND $A7;CMD_QUOTE ; an apostrophe
              COMMAND ".";CMD_OPERATOR
              COMMAND ":";CMD_OPERATOR
              COMMAND "+";CMD_OPERATOR
              COMMAND "-";CMD_OPERATOR
CMD_ACTIONS   COMMAND "<";CMD_TARGET
              COMMAND "G";GO
              COMMAND "I";SETINV
              COMMAND "L";LIST
              COMMAND "M";MOVE
              COMMAND "N";SETNORM
              COMMAND "V";VERIFY
              COMMAND "B"-$40;BASIC_COLD
              COMMAND "C"-$40;BASIC_WARM
              COMMAND "E"-$40;REGDSP
              COMMAND "K"-$40;CMD_INPUT
              COMMAND "P"-$40;CMD_OUTPUT
              COMMAND "Y"-$40;USRADR
CMD_END       =     *

              SECTION MONITOR
GETNUM        ENTRY $FFA7
              STZ   A2
              STZ   A2+1
              LDX   #0
:NEXT         LDA   INBUF,Y
              INY
              JSR   CMD_DIGIT
              BCS   :END
              LDX   #4
:SHIFT        ASL   A2
              ROL   A2+1
              DEX
              BNE   :SHIFT
              TSB   A2
              JSR   CMD_OPEN
              LDX   #2
              BRA   :NEXT
:END          LDA   INBUF-1,Y
              JSR   KEY_UPPER
              EOR   #$B0
              CLC
              ADC   #$89
              RTS

* A number with nothing pending is the address to work from.

              SECTION MONITOR
CMD_OPEN      LDA   MODE
              BNE   :DONE
              LDA   A2
              STA   A1
              STA   A3
              LDA   A2+1
              STA   A1+1
              STA   A3+1
:DONE         RTS

* Turns the character in A into 0-15, or sets the carry.

              SECTION MONITOR
CMD_DIGIT     JSR   KEY_UPPER
              SEC
              SBC   #"0"
              CMP   #10
              BCC   :DONE
              SBC   #"A"-"0"
              CMP   #6
              BCS   :DONE
              ADC   #10
:DONE         RTS
