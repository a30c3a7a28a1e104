* Copies a page between the language card's banks, switching for every byte.
LOOP     BIT   $C083      ;bank 2
         LDA   $D000,Y
         BIT   $C08B      ;bank 1
         STA   $D000,Y
         INY
         BRA   LOOP
