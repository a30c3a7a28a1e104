* Works through a row a byte at a time, flipping PAGE2 as a double hi-res plot routine does.
ROW      =     $06
         PUT   SHOW.DHR
         STZ   ROW
NEXTROW  INX
         TXA
         AND   #$1F
         ORA   #$20
         STA   ROW+1
         LDY   #39
PIXEL    STA   $C055
         JSR   MERGE
         STA   $C054
         JSR   MERGE
         DEY
         BPL   PIXEL
         BRA   NEXTROW
MERGE    LDA   (ROW),Y
         AND   $F800,X
         EOR   $F900,X
         ADC   ROW+1
         STA   (ROW),Y
         RTS
