* Applesoft's shapes. Each byte of a shape holds up to three moves of
* three bits, the lowest first: whether to plot before moving, then up,
* right, down or left. A zero byte ends it, unless it is the first.
*
* DRAW     draws the shape at Y (high) and X (low) from the pen, turned
*          clockwise by A 64ths of a turn, each move SCALE dots long.
* XDRAW    does the same, but inverts each dot.
* DRAW1 and XDRAW1 take the address from SHAPE.
*
* COLLISIONS counts the dots that already had DRAW's colour, or that
* XDRAW lit. Destroys A, X, Y and $D0-$D5.
* Cycles: about 100 a dot.

SHAPE         =     $1A
SH_COS        =     $D0           ; how far each step goes along a move, in 256ths
SH_MOVES      =     $D1           ; what is left of the shape's byte
SH_SIN        =     $D2           ; how far each step goes to the move's right
SH_QUARTERS   =     $D3           ; whole quarter turns; bit 7 for XDRAW
SH_ALONG      =     $D4           ; the fractions so far
SH_ASIDE      =     $D5
SCALE         =     $E7
COLLISIONS    =     $EA

              SECTION
DRAW          ENTRY $F601
              STY   SHAPE+1
              STX   SHAPE
DRAW1         ENTRY $F605
              CLC
              JMP   SH_DRAW

              SECTION
XDRAW         ENTRY $F65D
              STY   SHAPE+1
              STX   SHAPE
XDRAW1        ENTRY $F661
              SEC
SH_DRAW       JSR   SH_ANGLE
              STZ   COLLISIONS
              LDY   HBYTE
              LDA   (SHAPE)
              BRA   :MOVE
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
              LDA   #-1
              JSR   SH_STEP
              CLC
:ASIDE        LDA   SH_SIN
              ADC   SH_ASIDE
              STA   SH_ASIDE
              BCC   :NEXT
              LDA   #0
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
:DONE         RTS

* Plots if the move says to, then goes A + 1 quarter turns clockwise of
* it. The carry must be set.

              SECTION
SH_STEP       ADC   SH_QUARTERS
              CLC
              ADC   SH_MOVES
              PHA
              LDA   #%100
              BIT   SH_MOVES
              BEQ   :MOVE
              BIT   SH_QUARTERS
              BMI   :INVERT
              LDA   HBITS
              EOR   (GBAS),Y
              AND   HMASK
              BNE   :FLIP
              BRA   :COLLIDE
:INVERT       LDA   HMASK
              AND   #$7F
              EOR   (GBAS),Y
              STA   (GBAS),Y
              AND   HMASK
              ASL
              BEQ   :MOVE
:COLLIDE      INC   COLLISIONS
              BRA   :MOVE
:FLIP         EOR   (GBAS),Y
              STA   (GBAS),Y
:MOVE         PLA
              LSR
              BCS   :ACROSS
              LSR
              BCS   :DOWN
              JMP   PEN_UP
:DOWN         JMP   INCRY
:ACROSS       LSR
              BCS   :LEFT
              JMP   INCRX
:LEFT         JMP   PEN_LEFT

* Splits the angle in A into quarter turns, and the cosine and sine of
* the rest. The carry is set for XDRAW.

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
              INC
              STA   SH_SIN
              PHP
              TYA
              LSR
              LSR
              LSR
              AND   #%110
              PLP
              ROR
              STA   SH_QUARTERS
              RTS

* 256 times the cosine of 0 to 16 64ths of a turn, less 1

              SECTION
SH_COSINES    FIXED $F5BA
              DFB   255,254,250,244,236,225,212,197,180
              DFB   161,141,120,97,73,49,24,-1
