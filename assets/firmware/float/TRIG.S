* SIN, COS, TAN and ATN, in radians. The argument and the result are in
* FAC. Destroys TEMP1, TEMP2 and CHARAC; TAN also destroys TEMP3.

TRIG_COSSIGN  =     $A4           ; bit 7: the last angle's cosine is negative

* The angle becomes a fraction of a turn. If that is d away from a
* quarter turn, the shorter way round, 1/4 - d has the same sine.

              SECTION
COS           ENTRY $EFEA
              WITH  FP_HALFPI;FADD
SIN           ENTRY $EFF1
              WITH  FP_TWOPI;FP_DIVIDEBY
              JSR   MOVAF
              JSR   INT
              JSR   FSUBT
              JSR   TRIG_DISTANCE
              WITH  FP_QUARTER;FSUB
TRIG_SINE     LDX   #5*5
              LDY   #>SIN_TABLE
              LDA   #<SIN_TABLE
              JMP   FP_ODD

              SECTION
TRIG_DISTANCE WITH  FP_QUARTER;FSUB
              LDA   FACSIGN
              STZ   FACSIGN
              BIT   FAC
              BPL   :SHORTER      ; below 1/2
              WITH  FP_HALF;FSUB
              JSR   FADDH
              LDA   #0
:SHORTER      STA   TRIG_COSSIGN
              RTS

* sin (2 pi x), for x within 1/4 of 0

              SECTION PAGE
SIN_TABLE     HEX   83490FDAA2    ; 6.283185307
              HEX   86A55DE728    ; -41.3417021
              HEX   872335DFE1    ; 81.60522369
              HEX   8799688901    ; -76.70417026
              HEX   862807FBF9    ; 42.00779714
              HEX   84E61A2D66    ; -14.38139095

* SIN leaves its angle in TEMP1, from which the cosine's is a quarter
* turn away.

              SECTION
TAN           ENTRY $F03A
              JSR   SIN
              LDX   #TEMP3
              JSR   MOVML
              WITH  TEMP1;MOVFM
              STZ   FACSIGN
              WITH  FP_QUARTER;FSUB
              LDA   TRIG_COSSIGN
              STA   FACSIGN
              JSR   TRIG_SINE
              LDY   #>TEMP3
              LDA   #<TEMP3
              JMP   FDIV

* From 1 up, atn x is pi/2 - atn (1/x).

              SECTION
ATN           ENTRY $F09E
              LDX   FACSIGN
              PHX
              STZ   FACSIGN
              LDA   FAC
              CMP   #$81
              BCS   :LARGE
              JSR   :SMALL
              BRA   :SIGN
:LARGE        WITH  FP_ONE;FDIV
              JSR   :SMALL
              WITH  FP_HALFPI;FSUB
:SIGN         PLA
              BMI   :NEGATIVE
              RTS
:NEGATIVE     JMP   NEGOP
:SMALL        LDX   #11*5
              LDY   #>ATN_TABLE
              LDA   #<ATN_TABLE
              JMP   FP_ODD

* atn x, for x within 1 of 0

              SECTION PAGE
ATN_TABLE     HEX   8100000000    ; 1
              HEX   7FAAAAAA13    ; -0.3333333157
              HEX   7E4CCC91C8    ; 0.1999991206
              HEX   7E92449943    ; -0.1428398082
              HEX   7D633088E7    ; 0.1109324165
              HEX   7DB7EA531D    ; -0.08980240757
              HEX   7D146474A0    ; 0.07245722879
              HEX   7CDE53DB1D    ; -0.05427918998
              HEX   7C0C1F79C9    ; 0.03420970509
              HEX   7B83FCCAA5    ; -0.01611175136
              HEX   791EF4D3AC    ; 0.004850962978
              HEX   76B383FEFE    ; -0.0006847977052
