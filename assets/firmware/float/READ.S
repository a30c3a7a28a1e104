* FIN reads a decimal number into FAC through CHRGET, and leaves TXTPTR
* at the character after it. It takes the first character in A and the
* flags, as CHRGOT gives it. Text that is no number counts as 0.

FIN_POWER     =     $99           ; of ten, by which to multiply the digits
FIN_EXPONENT  =     $9A           ; the number after the E
FIN_STEP      =     $9B           ; what a digit adds to the power: 0, or -1
FIN_ESIGN     =     $9C           ; 0 for a negative exponent

FIN_PLUS      =     $C8           ; the tokens of + and -
FIN_MINUS     =     $C9

              SECTION
FIN           ENTRY $EC4A
              PHA
              LDX   #FACSIGN-FIN_POWER
:CLEAR        STZ   FIN_POWER,X   ; this takes in FAC
              DEX
              BPL   :CLEAR
              JSR   FIN_DIGITS
              CMP   #'E'
              BNE   :SCALE
              JSR   FIN_SUFFIX
:SCALE        JSR   FIN_SCALE
              PLA
              CMP   #'-'
              BEQ   :NEGATIVE
              RTS
:NEGATIVE     JMP   NEGOP

* Reads the digits as a whole number. Gives the next character in A.

              SECTION
FIN_DIGITS    BCC   :DIGIT
              CMP   #'-'
              BEQ   :NEXT
              CMP   #'+'
              BEQ   :NEXT
:OTHER        CMP   #'.'
              BNE   :DONE
              BIT   FIN_STEP
              BMI   :DONE
              DEC   FIN_STEP
:NEXT         JSR   CHRGET
              BCS   :OTHER
:DIGIT        AND   #$0F
              PHA
              LDA   FIN_STEP
              ADC   FIN_POWER
              STA   FIN_POWER
              JSR   MUL10
              PLA
              JSR   ADDACC
              BRA   :NEXT
:DONE         RTS

* Reads what follows the E, and adds it to the power.

              SECTION
FIN_SUFFIX    INC   FIN_ESIGN
              JSR   CHRGET
              BCC   :DIGIT
              CMP   #'+'
              BEQ   :NEXT
              CMP   #FIN_PLUS
              BEQ   :NEXT
              CMP   #'-'
              BEQ   :MINUS
              CMP   #FIN_MINUS
              BNE   :END
:MINUS        STZ   FIN_ESIGN
:NEXT         JSR   CHRGET
              BCS   :END
:DIGIT        JSR   FIN_APPEND
              BRA   :NEXT
:END          LDA   FIN_EXPONENT
              LDX   FIN_ESIGN
              BNE   :ADD
              EOR   #$FF
              INC
:ADD          CLC
              ADC   FIN_POWER
              STA   FIN_POWER
              RTS

* Appends the digit in A to the exponent. A third digit is an overflow,
* or makes the number too small to hold.

              SECTION
FIN_APPEND    AND   #$0F
              LDX   FIN_EXPONENT
              CPX   #10
              BCS   :LONG
              LDX   #10
:TIMES        ADC   FIN_EXPONENT
              DEX
              BNE   :TIMES
:SET          STA   FIN_EXPONENT
              RTS
:LONG         LDA   #100
              LDX   FIN_ESIGN
              BEQ   :SET
              JMP   OVERFLOW

              SECTION
FIN_SCALE     LDA   FIN_POWER
              BEQ   :DONE
              BMI   :DOWN
:UP           JSR   MUL10
              DEC   FIN_POWER
              BNE   :UP
:DONE         RTS
:DOWN         JSR   DIV10
              INC   FIN_POWER
              BNE   :DOWN
              RTS
