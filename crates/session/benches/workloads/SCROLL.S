* Prints for ever through the firmware.
LINE     LDX   #"A"
LETTER   TXA
         JSR   $FDED      ;COUT
         INX
         CPX   #"Z"
         BCC   LETTER
         INC   COUNT
         LDA   COUNT
         JSR   $FDDA      ;PRBYTE
         JSR   $FD8E      ;CROUT
         BRA   LINE
COUNT    DFB   0
