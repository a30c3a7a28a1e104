* Numbers as decimal text, to nine digits. These destroy FAC.
*
* FOUT     writes FAC at $100 with a zero after it, and gives that
*          address in Y (high) and A (low). FOUT1 writes it at $FF + Y.
* PRNTFAC  prints FAC.
* LINPRT   prints the unsigned word in A (high) and X (low).

FOUT_POINT    =     $99           ; how many digits come before the point
FOUT_EXPONENT =     $9A           ; the number after the E, or 0
FOUT_TEXT     =     $FF

              SECTION
LINPRT        ENTRY $ED24
              STX   FAC+2
              STA   FAC+1
              SEC
              LDX   #$90
              JSR   FLOAT2
PRNTFAC       ENTRY $ED2E
              JSR   FOUT
              JMP   STROUT
FOUT          ENTRY $ED34
              LDY   #1
FOUT1         ENTRY $ED36
              JSR   SIGN
              BEQ   :ZERO
              BPL   :POSITIVE
              LDA   #'-'
              JSR   FOUT_PUT
:POSITIVE     PHY
              JSR   FOUT_SCALE
              JSR   FOUT_DECIMAL
              PLY
              JSR   FOUT_DIGITS
              JSR   FOUT_SUFFIX
              BRA   :END
:ZERO         JSR   FOUT_DIGIT
:END          LDA   #0
              JSR   FOUT_PUT
              LDY   #>STACK
              RTS

* Appends the digit in A, or the character.

              SECTION
FOUT_DIGIT    ORA   #'0'
FOUT_PUT      STA   FOUT_TEXT,Y
              INY
              RTS

* Multiplies or divides FAC by ten until it rounds to nine digits.

              SECTION
FOUT_SCALE    STZ   FACSIGN
              LDA   #9
              STA   FOUT_POINT
              LDA   FAC
              CMP   #$81
              BCS   :LARGE
              STZ   FOUT_POINT    ; it is below 1
              WITH  FP_BILLION;FMULT
:LARGE        WITH  FOUT_MOST;FCOMP
              DEC
              BNE   :SMALL
              JSR   DIV10
              INC   FOUT_POINT
              BRA   :LARGE
:SMALL        WITH  FOUT_LEAST;FCOMP
              DEC
              BEQ   :ROUND
              JSR   MUL10
              DEC   FOUT_POINT
              BRA   :SMALL
:ROUND        JSR   FADDH
              JMP   QINT

              SECTION
FOUT_MOST     HEX   9E6E6B27FD    ; 999,999,999.25
              SECTION
FOUT_LEAST    HEX   9B3EBC1FFD    ; 99,999,999.9

* Turns FAC's 32 bits into ten digits in RESULT, two to a byte, by
* doubling them in decimal mode as each bit goes in.

              SECTION
FOUT_DECIMAL  LDX   #4
:CLEAR        STZ   RESULT,X
              DEX
              BPL   :CLEAR
              SED
:BYTE         LDY   #8
:BIT          ASL   FAC+2,X
]DIGITS       =     RESULT+4
              LUP   4
              LDA   ]DIGITS
              ADC   ]DIGITS
              STA   ]DIGITS
]DIGITS       =     ]DIGITS-1
              --^
              ROL   RESULT        ; no more than 9 gets this far
              DEY
              BNE   :BIT
              INX
              CPX   #3
              BNE   :BYTE
              CLD
              RTS

* Writes the digits and the point. Numbers from .01 to 999,999,999 need
* no exponent. The first of the ten digits is 0, and only those below
* .1 show it.

              SECTION
FOUT_DIGITS   STZ   FOUT_EXPONENT
              LDA   FOUT_POINT
              INC
              CMP   #11
              BCC   :PLAIN
              SBC   #2
              STA   FOUT_EXPONENT
              LDA   #2
:PLAIN        STA   FOUT_POINT    ; now counting that 0
              LDX   #0
              CMP   #0
              BEQ   :POINT
:NEXT         INX
:POINT        CPX   FOUT_POINT
              BNE   :DIGIT
              LDA   #'.'
              JSR   FOUT_PUT
:DIGIT        CPX   #10
              BEQ   :TRIM
              JSR   FOUT_FETCH
              JSR   FOUT_DIGIT
              BRA   :NEXT
:TRIM         DEY
              LDA   FOUT_TEXT,Y
              CMP   #'0'
              BEQ   :TRIM
              BCC   :DONE         ; the point goes too
              INY
:DONE         RTS

* Gives digit X of RESULT in A. Keeps X and Y.

              SECTION
FOUT_FETCH    PHX
              TXA
              LSR
              TAX
              LDA   RESULT,X
              PLX
              BCS   :LOW
              LSR
              LSR
              LSR
              LSR
:LOW          AND   #$0F
              RTS

              SECTION
FOUT_SUFFIX   LDX   FOUT_EXPONENT
              BEQ   :DONE
              LDA   #'E'
              JSR   FOUT_PUT
              LDA   #'+'
              BIT   FOUT_EXPONENT
              BPL   :SIGN
              TXA
              EOR   #$FF
              TAX
              INX
              LDA   #'-'
:SIGN         JSR   FOUT_PUT
              TXA
              LDX   #0
:TENS         CMP   #10
              BCC   :UNITS
              SBC   #10
              INX
              BRA   :TENS
:UNITS        PHA
              TXA
              JSR   FOUT_DIGIT
              PLA
              JMP   FOUT_DIGIT
:DONE         RTS
