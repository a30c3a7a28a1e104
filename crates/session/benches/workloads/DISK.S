* Reads nibbles from a spinning floppy.
         LDX   #$60
         LDA   $C089,X    ;motor on
NIBBLE   LDA   $C08C,X
         BPL   NIBBLE
         STA   $9000,Y
         INY
         BRA   NIBBLE
