* Multiplying and dividing. The result is in FAC. Destroys RESULT.
*
* FMULTT  ARG * FAC
* FDIVT   ARG / FAC
* FMULT and FDIV first load ARG from the address in Y (high) and A (low).
* MUL10   FAC * 10
* DIV10   FAC / 10, without its sign

FP_BITS       =     RESULT+4      ; the multiplier's current byte
FP_ZEROS      =     $92           ; bit 7: its last byte was 0

* Long multiplication: ARG is added in for each 1 in FAC, lowest first.

              SECTION
FMULT         ENTRY $E97F
              JSR   CONUPK
FMULTT        ENTRY $E982
              LDA   FAC
              BEQ   :ZERO
              LDA   ARG
              BEQ   :ZERO
              CLC
              ADC   FAC
              JSR   FP_EXPONENT
              BEQ   :ZERO
              STZ   RESULT
              STZ   RESULT+1
              STZ   RESULT+2
              STZ   RESULT+3
              LDX   #5
              LDA   FACEXT
:BYTE         JSR   FP_TIMESBYTE
              LDA   FAC-1,X
              DEX
              BNE   :BYTE
              JMP   FP_RESULT
:ZERO         JMP   ZEROFAC

* Adds ARG times A to RESULT, and shifts RESULT and FACEXT down a byte.

              SECTION
FP_TIMESBYTE  TAY
              BEQ   :ZERO
              STZ   FP_ZEROS
              STA   FP_BITS
              LDY   #8
:BIT          LSR   FP_BITS
              BCC   :SHIFT
              CLC
              LDA   ARG+4
              ADC   RESULT+3
              STA   RESULT+3
              LDA   ARG+3
              ADC   RESULT+2
              STA   RESULT+2
              LDA   ARG+2
              ADC   RESULT+1
              STA   RESULT+1
              LDA   ARG+1
              ADC   RESULT
              STA   RESULT
:SHIFT        ROR   RESULT
              ROR   RESULT+1
              ROR   RESULT+2
              ROR   RESULT+3
              ROR   FACEXT
              DEY
              BNE   :BIT
              RTS
:ZERO         JMP   FP_TIMESZERO

* Applesoft shifts one bit too far for a zero byte that follows
* another, which shows in PRINT 1*998244415.

              SECTION
FP_TIMESZERO  ASL   FP_ZEROS
              LDA   #$80
              STA   FP_ZEROS
              LDA   #8
              ADC   #0
              TAY
              PHX
              LDX   #RESULT-1
              JSR   FP_SHIFT
              STA   FACEXT
              PLX
              RTS

* Gives FAC the sign of a product and the exponent A - 128, where the
* carry is A's ninth bit. Sets Z if that is too small.

              SECTION
FP_EXPONENT   EOR   #$80
              BMI   :HIGH
              BCS   :OVERFLOW
              BRA   :SET
:HIGH         BCS   :SET
              LDA   #0
:SET          TAX
              LDA   ARGSIGN
              EOR   FACSIGN
              STA   FACSIGN
              STX   FAC
              TXA
              RTS
:OVERFLOW     JMP   OVERFLOW

              SECTION
MUL10         ENTRY $EA39
              JSR   MOVAF
              BEQ   :DONE
              JSR   FP_DOUBLE
              JSR   FP_DOUBLE
              JSR   FADDT
              JMP   FP_DOUBLE
:DONE         RTS

              SECTION
DIV10         ENTRY $EA55
              STZ   FACSIGN
              LDY   #>FP_TEN
              LDA   #<FP_TEN

* Divides FAC by the number at Y (high) and A (low).

FP_DIVIDEBY   PHA
              JSR   MOVAF
              PLA
              JSR   MOVFM
              JMP   FDIVT

              SECTION
FDIV          ENTRY $EA66
              JSR   CONUPK
FDIVT         ENTRY $EA69
              LDA   FAC
              BEQ   :BYZERO
              JSR   RNDB
              LDA   ARG
              BEQ   :ZERO
              DEC   FAC           ; the quotient of the mantissas may reach 2
              SEC
              SBC   FAC
              JSR   FP_EXPONENT
              BEQ   :ZERO
              JMP   FP_QUOTIENT
:ZERO         JMP   ZEROFAC
:BYZERO       LDX   #E_DIVISION
              JMP   ERROR

* Long division of ARG's mantissa by FAC's, to 34 bits. Each byte of
* the quotient starts with a 1, which comes out when the byte is full.

              SECTION
FP_QUOTIENT   LDX   #0
              LDA   #1
              STA   RESULT
:COMPARE      LDY   #0
:MORE         LDA   ARG+1,Y
              CMP   FAC+1,Y
              BNE   :DECIDED
              INY
              CPY   #4
              BNE   :MORE
:DECIDED      BCC   :RECORD
:SUBTRACT     LDA   ARG+4
              SBC   FAC+4
              STA   ARG+4
              LDA   ARG+3
              SBC   FAC+3
              STA   ARG+3
              LDA   ARG+2
              SBC   FAC+2
              STA   ARG+2
              LDA   ARG+1
              SBC   FAC+1
              STA   ARG+1
              SEC
:RECORD       ROL   RESULT,X
              BCC   :DOUBLE
              LDA   #1
              INX
              CPX   #4
              BCC   :START
              BNE   :FINISH
              LDA   #%01000000    ; only two bits more
:START        STA   RESULT,X
:DOUBLE       ASL   ARG+4
              ROL   ARG+3
              ROL   ARG+2
              ROL   ARG+1
              BCC   :COMPARE
              BRA   :SUBTRACT
:FINISH       LDA   RESULT+4
              LSR
              ROR
              ROR
              STA   FACEXT
              JMP   FP_RESULT

              SECTION
FP_RESULT     LDX   #3
:BYTE         LDA   RESULT,X
              STA   FAC+1,X
              DEX
              BPL   :BYTE
              JMP   NORMALIZE
