* Moving the hi-res pen by one dot. It wraps at the edges of the
* screen. Y and HBYTE are its byte in the row; HX and HY do not change.
*
* DECRX, INCRX, DECRY and INCRY move left, right, up and down.
* INTX moves left if N is set, and otherwise right.
* INTY moves down if N is set, and otherwise up.
*
* Destroys A. DECRY and INCRY leave the high byte of GBAS in it.

              SECTION
PEN_TORIGHT   JMP   INCRX
INTX          ENTRY $F465
              BPL   PEN_TORIGHT
DECRX         ENTRY $F467
              JMP   PEN_LEFT

              SECTION
PEN_TODOWN    JMP   INCRY
INTY          ENTRY $F4D3
              BMI   PEN_TODOWN
DECRY         ENTRY $F4D5
              JMP   PEN_UP

              SECTION
INCRX         ENTRY $F48A
              LDA   HMASK
              ASL
              BPL   PEN_DOT
              LDA   #$81
              INY
              CPY   #40
              BCC   PEN_BYTE
              LDY   #0
PEN_BYTE      STA   HMASK
              STY   HBYTE
              LDA   HBITS
              JMP   HI_TURN

PEN_LEFT      LDA   HMASK
              AND   #$7F
              LSR
              BEQ   PEN_BACK
PEN_DOT       ORA   #$80
              STA   HMASK
              RTS
PEN_BACK      LDA   #$C0
              DEY
              BPL   PEN_BYTE
              LDY   #39
              BRA   PEN_BYTE

* Rows are $400 apart within a text row, text rows $80 apart within a
* third of the screen, and the thirds 40 apart.

              SECTION
INCRY         ENTRY $F504
              LDA   #4
              CLC
              ADC   GBAS+1
              STA   GBAS+1
              BIT   #%00011100
              BNE   :MOVED
              LDA   GBAS          ; the next text row
              ADC   #$80
              STA   GBAS
              LDA   GBAS+1
              SBC   #$20-1
              STA   GBAS+1
              LDA   #%00000100
              TRB   GBAS+1
              BEQ   :DONE
              LDA   GBAS          ; the next third
              ADC   #40-1
              CMP   #3*40
              BCC   :THIRD
              LDA   #0
:THIRD        STA   GBAS
:DONE         LDA   GBAS+1
              CLC
:MOVED        RTS

              SECTION
PEN_UP        LDA   GBAS+1
              SEC
              BIT   #%00011100
              BEQ   :TEXTROW
              SBC   #4
              STA   GBAS+1
              RTS
:TEXTROW      BIT   #%00000011
              BNE   :BACK
              LDA   GBAS
              BMI   :BACK
              BNE   :THIRD
              LDA   #3*40
:THIRD        SBC   #40
              STA   GBAS
              LDA   #%00000100
              TSB   GBAS+1
:BACK         LDA   GBAS
              SBC   #$80
              STA   GBAS
              LDA   GBAS+1
              ADC   #$1C-1
              STA   GBAS+1
              RTS
