* Prints for ever through the firmware, in 80 columns.
         LDA   #$A0
         JSR   $C300
         PUT   SCROLL
