* Moving the hi-res pen by one dot. It wraps at the edges of the
* screen. Y is its byte in the row. Destroys A.

* Right if the overflow flag is set, and left if not.

              SECTION
PEN_ACROSS    LDA   HMASK
              BVC   :LEFT
              ASL
              BPL   :SET
              INY
              CPY   #40
              BCC   :FIRST
              LDY   #0
:FIRST        JSR   HI_TURN
              LDA   #$01
              BRA   :SET
:LEFT         AND   #$7F
              LSR
              BNE   :SET
              DEY
              BPL   :LAST
              LDY   #39
:LAST         JSR   HI_TURN
              LDA   #$40
:SET          ORA   #$80
              STA   HMASK
              RTS

* Down if N is set, and up if not.

              SECTION
PEN_UPDOWN    BMI   :DOWN
              LDA   HY
              BNE   :UP
              LDA   #192
:UP           DEC
              JMP   HI_ROW
:DOWN         LDA   HY
              INC
              CMP   #192
              BCC   :ROW
              LDA   #0
:ROW          JMP   HI_ROW
