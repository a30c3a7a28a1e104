* Shows the other hi-res page in each frame, so that the whole picture changes.
         STA   $C050      ;graphics
         STA   $C057      ;hi-res
FILL     INC
STORE    STA   $2000
         INC   STORE+1
         BNE   FILL
         INC   STORE+2
         BIT   STORE+2
         BVC   FILL       ;until $4000
DRAWING  BIT   $C019
         BMI   DRAWING
         TYA
         EOR   #1
         TAY
         LDA   $C054,Y
BLANK    BIT   $C019
         BPL   BLANK
         BRA   DRAWING
