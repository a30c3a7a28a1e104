* Signs and comparing. None of these changes ARG.
*
* SIGN   gives 1, 0 or -1 in A and the flags, as FAC is above, at or
*        below 0. Keeps X and Y.
* SGN    gives the same in FAC.
* FCOMP  gives 1, 0 or -1 as FAC is above, at or below the number at
*        Y (high) and A (low). Destroys DEST.
* ABS    makes FAC positive, and NEGOP changes its sign.

              SECTION
SGN           ENTRY $EB90
              JSR   SIGN
              JMP   FLOAT

              SECTION
ABS           ENTRY $EBAF
              STZ   FACSIGN
              RTS

              SECTION
NEGOP         ENTRY $EED0
              LDA   FAC
              BEQ   FP_FLIPPED
FP_FLIP       LDA   #$FF
              EOR   FACSIGN
              STA   FACSIGN
FP_FLIPPED    RTS

              SECTION
FCOMP         ENTRY $EBB2
              STY   DEST+1
              STA   DEST
              LDA   (DEST)
              BEQ   SIGN
              LDY   #1
              LDA   (DEST),Y
              EOR   FACSIGN
              BMI   FP_SIGNBIT
              LDA   (DEST)
              CMP   FAC
              BNE   :DIFFER
              LDA   (DEST),Y
              ORA   #$80
:BYTE         CMP   FAC,Y
              BNE   :DIFFER
              INY
              LDA   (DEST),Y
              CPY   #4
              BNE   :BYTE
              LDX   #$7F          ; borrows if FACEXT would round up
              CPX   FACEXT
              SBC   FAC+4
              BEQ   FP_ANSWERED
:DIFFER       ROR                 ; bit 7: FAC is nearer to 0
              EOR   FACSIGN
              BRA   FP_ANSWER

SIGN          ENTRY $EB82
              LDA   FAC
              BEQ   FP_ANSWERED
FP_SIGNBIT    LDA   FACSIGN
FP_ANSWER     ASL
              LDA   #1
              BCC   FP_ANSWERED
              LDA   #-1
FP_ANSWERED   RTS
