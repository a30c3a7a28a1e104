* Copies a page from main to auxiliary memory, switching banks for every byte.
LOOP     LDA   $9000,Y
         STA   $C005      ;RAMWRT on
         STA   $9000,Y
         STA   $C004      ;RAMWRT off
         INY
         BRA   LOOP
