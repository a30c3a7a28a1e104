* Moving numbers. Whatever copies FAC rounds it first.
*
* MOVFM   loads FAC from the address in Y (high) and A (low).
* CONUPK  loads ARG from there.
* MOVMF   stores FAC at the address in Y (high) and X (low).
* MOVML   stores it at X in the zero page, MOV1F in TEMP1, MOV2F in
*         TEMP2, and SETFOR where FORPNT points.
* MOVFA   copies ARG to FAC, and MOVAF copies FAC to ARG.
*
* All give FAC's exponent in A, with Z set if FAC is 0.

              SECTION
MOVFM         ENTRY $EAF9
              STZ   FACEXT
              LDX   #FAC
              BRA   FP_UNPACK
CONUPK        ENTRY $E9E3
              LDX   #ARG
FP_UNPACK     STY   INDEX+1
              STA   INDEX
              LDA   (INDEX)
              STA   0,X
              LDY   #1
              LDA   (INDEX),Y
              STA   5,X
              ORA   #$80
              STA   1,X
              INY
              LDA   (INDEX),Y
              STA   2,X
              INY
              LDA   (INDEX),Y
              STA   3,X
              INY
              LDA   (INDEX),Y
              STA   4,X
              LDY   #0
              LDA   FAC
              RTS

              SECTION
MOV2F         ENTRY $EB1E
              LDX   #TEMP2
              JMP   MOVML

              SECTION
MOV1F         ENTRY $EB21
              LDX   #TEMP1
MOVML         ENTRY $EB23
              LDY   #0
              BRA   MOVMF
SETFOR        ENTRY $EB27
              LDY   FORPNT+1
              LDX   FORPNT
MOVMF         ENTRY $EB2B
              STY   INDEX+1
              STX   INDEX
              JSR   RNDB
              LDY   #4
:BYTE         LDA   FAC,Y
              STA   (INDEX),Y
              DEY
              CPY   #1
              BNE   :BYTE
              LDA   FAC+1
              BIT   FACSIGN
              BMI   :SIGNED
              AND   #$7F          ; the sign replaces the top bit
:SIGNED       STA   (INDEX),Y
              DEY
              LDA   FAC
              STA   (INDEX)
              RTS

              SECTION
MOVFA         ENTRY $EB53
              STZ   FACEXT
              LDX   #5
:BYTE         LDA   ARG,X
              STA   FAC,X
              DEX
              BPL   :BYTE
              TAX
              RTS

              SECTION
MOVAF         ENTRY $EB63
              JSR   RNDB

* Copies FAC to ARG without rounding it.

FP_TOARG      LDX   #5
:BYTE         LDA   FAC,X
              STA   ARG,X
              DEX
              BPL   :BYTE
              TAX
              RTS
