* HLIN draws from the pen to column X (high) and A (low), row Y, and
* leaves the pen there. As in Applesoft, each step is either across or
* up or down, never both, so that coloured lines have no gaps.
*
* Destroys A, X, Y, $1D and $D0-$D5.
* Cycles: about 100 a step across, and 170 a step up or down.

HL_LAPS       =     $1D           ; steps to go: the high byte; X is the low
HL_WIDTH      =     $D0
HL_HEIGHT     =     $D2
HL_WAY        =     $D3           ; bit 7 down, bit 6 right
HL_LEAD       =     $D4           ; negative when a step up or down is due

              SECTION
HLIN          ENTRY $F53A
              PHA
              SEC
              SBC   HX
              STA   HL_WIDTH
              TXA
              SBC   HX+1
              STX   HX+1
              PLX
              STX   HX
              JSR   HL_MEASURE
              SEC
              LDA   HL_WIDTH
              SBC   HL_HEIGHT
              STA   HL_LEAD
              LDA   HL_WIDTH+1
              SBC   #0
              STA   HL_LEAD+1
              LDY   HBYTE
:DOT          JSR   HI_DOT
              TXA
              BNE   :STEP
              DEC   HL_LAPS
              BPL   :STEP
              STY   HBYTE
              RTS
:STEP         DEX
              BIT   HL_LEAD+1
              BMI   :UPDOWN
              SEC
              LDA   HL_LEAD
              SBC   HL_HEIGHT
              STA   HL_LEAD
              BCS   :ACROSS
              DEC   HL_LEAD+1
:ACROSS       BIT   HL_WAY
              JSR   PEN_ACROSS
              BRA   :DOT
:UPDOWN       CLC
              LDA   HL_WIDTH
              ADC   HL_LEAD
              STA   HL_LEAD
              LDA   HL_WIDTH+1
              ADC   HL_LEAD+1
              STA   HL_LEAD+1
              BIT   HL_WAY
              JSR   PEN_UPDOWN
              BRA   :DOT

* Takes the signed width in HL_WIDTH and A, with the carry clear if it
* is negative, and the last row in Y. Sets the sizes, the way and the
* number of steps.

              SECTION
HL_MEASURE    ROR   HL_WAY
              BMI   :WIDTH
              JSR   HL_NEGATE
:WIDTH        STA   HL_WIDTH+1
              STA   HL_LAPS
              TYA
              SEC
              SBC   HY
              ROR   HL_WAY
              BMI   :HEIGHT
              EOR   #$FF
              INC
:HEIGHT       STA   HL_HEIGHT
              CLC
              ADC   HL_WIDTH
              TAX
              BCC   :DONE
              INC   HL_LAPS
:DONE         RTS

              SECTION
HL_NEGATE     PHA
              LDA   #0
              SEC
              SBC   HL_WIDTH
              STA   HL_WIDTH
              PLA
              EOR   #$FF
              ADC   #0
              RTS
