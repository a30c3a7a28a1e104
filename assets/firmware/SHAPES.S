* Applesoft's shapes. Each byte of a shape holds up to three moves of
* three bits, the lowest first: whether to plot before moving, then up,
* right, down or left. A zero byte ends it.
*
* DRAW     draws the shape at Y (high) and X (low) from the pen, turned
*          clockwise by A 64ths of a turn, each move SCALE dots long.
* XDRAW    does the same, but inverts each dot.
* DRAW1 and XDRAW1 take the address from SHAPE.
*
* COLLISIONS counts the dots that DRAW found as it wanted them, or that
* XDRAW lit. Destroys A, X, Y and $D0-$D5.
* Cycles: about 140 a dot across.

SHAPE         =     $1A
SH_INVERT     =     $1D           ; bit 7
SH_COS        =     $D0           ; how far each step goes along a move,
SH_MOVES      =     $D1
SH_SIN        =     $D2           ; and to the right of it, in 256ths
SH_QUARTERS   =     $D3
SH_ALONG      =     $D4           ; the fractions so far
SH_ASIDE      =     $D5
SCALE         =     $E7
COLLISIONS    =     $EA

              SECTION
DRAW          ENTRY $F601
              STY   SHAPE+1
              STX   SHAPE
DRAW1         ENTRY $F605
              STZ   SH_INVERT
              JMP   SH_TURN

* Plots if the move says to, then moves A quarter turns clockwise of it.

              SECTION
SH_STEP       CLC
              ADC   SH_MOVES
              CLC
              ADC   SH_QUARTERS
              AND   #3
              PHA
              LDA   #%100
              BIT   SH_MOVES
              BEQ   :MOVE
              JSR   SH_PLOT
:MOVE         PLA
              LSR
              BCS   :ACROSS
              LSR
              ROR                 ; 0 is up and 2 is down
              JMP   PEN_UPDOWN
:ACROSS       EOR   #$7F          ; 1 is right, and overflows here; 3 is left
              ADC   #0
              JMP   PEN_ACROSS

              SECTION
SH_PLOT       BIT   SH_INVERT
              BMI   :INVERT
              LDA   HBITS
              EOR   (GBAS),Y
              BIT   HMASK
              BEQ   :COLLIDE
              JMP   HI_DOT
:INVERT       LDA   #$7F
              AND   HMASK
              PHA
              EOR   (GBAS),Y
              STA   (GBAS),Y
              PLA
              AND   (GBAS),Y
              BEQ   :DONE
:COLLIDE      INC   COLLISIONS
:DONE         RTS

* 256 times the cosine of 0 to 16 64ths of a turn

              SECTION
SH_COSINES    DFB   255,255,251,245,237,226,213,198,181
              DFB   162,142,121,98,74,50,25,0

              SECTION
XDRAW         ENTRY $F65D
              STY   SHAPE+1
              STX   SHAPE
XDRAW1        ENTRY $F661
              SEC
              ROR   SH_INVERT
SH_TURN       JSR   SH_ANGLE
              STZ   COLLISIONS
              LDY   HBYTE
:BYTE         LDA   (SHAPE)
              BEQ   :DONE
:MOVE         STA   SH_MOVES
              LDX   #$80
              STX   SH_ASIDE
              STX   SH_ALONG
              LDX   SCALE
:STEP         LDA   SH_COS
              SEC
              ADC   SH_ALONG
              STA   SH_ALONG
              BCC   :ASIDE
              LDA   #0
              JSR   SH_STEP
:ASIDE        LDA   SH_SIN
              CLC
              ADC   SH_ASIDE
              STA   SH_ASIDE
              BCC   :NEXT
              LDA   #1
              JSR   SH_STEP
:NEXT         DEX
              BNE   :STEP
              LDA   SH_MOVES
              LSR
              LSR
              LSR
              BNE   :MOVE
              INC   SHAPE
              BNE   :BYTE
              INC   SHAPE+1
              BRA   :BYTE
:DONE         STY   HBYTE
              RTS

              SECTION
SH_ANGLE      TAY
              AND   #$0F
              TAX
              LDA   SH_COSINES,X
              STA   SH_COS
              TXA
              EOR   #$0F
              TAX
              LDA   SH_COSINES+1,X
              STA   SH_SIN
              TYA
              LSR
              LSR
              LSR
              LSR
              STA   SH_QUARTERS
              RTS
