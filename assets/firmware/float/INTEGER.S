* To and from whole numbers. None of these changes ARG.
*
* FLOAT   loads FAC with A, which is -128 to 127.
* FLOAT1  loads it with the signed word in FAC+1 (high) and FAC+2, if X
*         is $90. For FLOAT2, the carry is set if the word is positive.
* QINT    rounds FAC down to a signed number in FAC+1 (high) to FAC+4.
* INT     rounds FAC down, and leaves its lowest byte in CHARAC.

FP_WHOLE      =     $A0           ; the exponent at which the last bit is 1

              SECTION
INT           ENTRY $EC23
              LDA   FAC
              CMP   #FP_WHOLE
              BCC   :FRACTION
              RTS
:FRACTION     JSR   QINT
              LDX   FAC+4
              STX   CHARAC
              LDX   #FP_WHOLE
              LDA   #$7F
              CMP   FAC+1
              JMP   FP_FLOAT32

              SECTION
FLOAT         ENTRY $EB93
              STZ   FAC+2
              STA   FAC+1
              LDX   #$88
FLOAT1        ENTRY $EB9B
              LDA   #$7F
              CMP   FAC+1
FLOAT2        ENTRY $EBA0
              STZ   FAC+3
              STZ   FAC+4
FP_FLOAT32    STZ   FACEXT
              STZ   FACSIGN
              STX   FAC
              JMP   FP_SIGNED

* A negative number rounds down to the inverse of what is left when its
* mantissa, less one bit, is shifted.

              SECTION
QINT          ENTRY $EBF2
              JSR   SIGN
              BEQ   :ZERO
              BPL   :SHIFT
              JSR   FP_NEGATE
              JSR   FP_INVERT
              JSR   :SHIFT
              JMP   FP_INVERT
:ZERO         LDY   #32
              BRA   :BY
:SHIFT        SEC
              LDA   #FP_WHOLE
              SBC   FAC
              TAY
:BY           LDX   #FAC
              JMP   FP_SHIFT
