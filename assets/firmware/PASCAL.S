* Slot 3 by the Pascal 1.1 protocol: the low bytes of these routines'
* addresses are at $C30D-$C310. Each gives an error code in X.
*
* PINIT    turns on 80 columns and clears the screen.
* PREAD3   reads a key into A, with its high bit clear.
* PWRITE   prints A. Return does not move down, and $1E followed by
*          32 + column and 32 + row moves the cursor.
* PSTATUS  sets the carry if it can print (A = 0) or a key is waiting
*          (A = 1).
*
* The caller may use the zero page in between, so each call sets it up
* again from OURCH, OURCV and VMODE. Destroys A, Y.

              SECTION EXPANSION
PAS_INIT      JSR   SETNORM
              JSR   TERM_OPEN
              BRA   PAS_KEEP

PAS_READ      JSR   PAS_RESUME
              JSR   TERM_READ
              AND   #$7F
              RTS

PAS_WRITE     AND   #$7F
              PHA
              JSR   PAS_RESUME
              PLA
              JSR   PAS_OBEY
PAS_KEEP      LDA   CV
              STA   OURCV
              LDA   #V_INVERSE
              TRB   VMODE
              BIT   INVFLG
              BMI   :DONE
              TSB   VMODE
:DONE         RTS

              SECTION EXPANSION
PAS_RESUME    JSR   SETNORM
              LDA   #V_INVERSE
              BIT   VMODE
              BEQ   :WINDOW
              JSR   SETINV
:WINDOW       STZ   CH
              LDA   #0
              JSR   SETWND
              LDA   OURCV
              JMP   TABV

              SECTION EXPANSION
PAS_OBEY      TAX
              LDA   #V_WANTX
              TRB   VMODE
              BNE   :COLUMN
              LDA   #V_WANTY
              TRB   VMODE
              BNE   :ROW
              LDA   #V_WANTX
              CPX   #$1E
              BEQ   :EXPECT
              TXA
              ORA   #$80
              CMP   #K_RETURN
              BEQ   :RETURN
              JMP   TERM_OBEY
:RETURN       JMP   CUR_MARGIN
:COLUMN       JSR   :NUMBER
              CMP   #80
              BCS   :THENROW
              JSR   CUR_GOTO
:THENROW      LDA   #V_WANTY
:EXPECT       TSB   VMODE
              RTS
:ROW          JSR   :NUMBER
              CMP   #24
              BCS   :DONE
              STA   CV
:DONE         RTS
:NUMBER       TXA
              SEC
              SBC   #32
              RTS

              SECTION EXPANSION
PAS_STATUS    LDX   #0
              CMP   #1
              BEQ   :INPUT
              BCS   :WRONG
              SEC
              RTS
:INPUT        LDA   KBD
              ASL
              RTS
:WRONG        LDX   #3            ; no such request
              CLC
              RTS
