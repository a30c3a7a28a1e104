* Waits for a key, and for each vertical blank.
DRAWING  LDA   $C000
         BIT   $C019
         BMI   DRAWING
BLANK    BIT   $C019
         BPL   BLANK
         BRA   DRAWING
