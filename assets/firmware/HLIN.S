* HLIN draws from the pen to column X (high) and A (low), row Y, and
* leaves the pen there. As in Applesoft, each step is either across or
* up or down, never both, so that coloured lines have no gaps.
* HLINRL does the same, but counts from where the pen is.
*
* Destroys A, X, Y, $1D and $D0-$D5.
* Cycles: about 100 a step.

HL_PAGES      =     $1D           ; steps to go: the high byte; X is the low
HL_WIDTH      =     $D0
HL_HEIGHT     =     $D2
HL_WAY        =     $D3           ; bit 7 down, bit 6 right
HL_ERROR      =     $D4           ; negative when a step up or down is due

              SECTION
HLINRL        ENTRY $F530
              STZ   HX
              STZ   HX+1
              STZ   HY
              JMP   HLIN

              SECTION
HLIN          ENTRY $F53A
              JSR   HL_ACROSS
              JSR   HL_DOWN
              SEC
              LDA   HL_WIDTH
              SBC   HL_HEIGHT
              STA   HL_ERROR
              LDA   HL_WIDTH+1
              SBC   #0
              STA   HL_ERROR+1
              LDY   HBYTE
:DOT          JSR   HPLOT1
              TXA
              BNE   :STEP
              LDA   HL_PAGES
              BEQ   :DONE
              DEC   HL_PAGES
:STEP         DEX
              BIT   HL_ERROR+1
              BMI   :UPDOWN
              SEC
              LDA   HL_ERROR
              SBC   HL_HEIGHT
              STA   HL_ERROR
              BCS   :ACROSS
              DEC   HL_ERROR+1
:ACROSS       BIT   HL_WAY
              BVS   :RIGHT
              JSR   PEN_LEFT
              BRA   :DOT
:RIGHT        JSR   INCRX
              BRA   :DOT
:UPDOWN       CLC
              LDA   HL_WIDTH
              ADC   HL_ERROR
              STA   HL_ERROR
              LDA   HL_WIDTH+1
              ADC   HL_ERROR+1
              STA   HL_ERROR+1
              BIT   HL_WAY
              JSR   INTY
              BRA   :DOT
:DONE         RTS

* Measures the way across to column X (high) and A (low).

              SECTION
HL_ACROSS     PHA
              SEC
              SBC   HX
              STA   HL_WIDTH
              TXA
              SBC   HX+1
              STX   HX+1
              PLX
              STX   HX
              ROR   HL_WAY
              BMI   :SET
              EOR   #$FF          ; leftwards, so negate it
              TAX
              LDA   HL_WIDTH
              EOR   #$FF
              INC
              STA   HL_WIDTH
              BNE   :HIGH
              INX
:HIGH         TXA
:SET          STA   HL_WIDTH+1
              STA   HL_PAGES
              RTS

* Measures the way down to row Y, and counts the steps.

              SECTION
HL_DOWN       TYA
              SEC
              SBC   HY
              STY   HY
              ROR   HL_WAY
              BMI   :HEIGHT
              EOR   #$FF
              INC
:HEIGHT       STA   HL_HEIGHT
              CLC
              ADC   HL_WIDTH
              TAX
              BCC   :DONE
              INC   HL_PAGES
:DONE         RTS
