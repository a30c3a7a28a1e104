* Shows double hi-res, with PAGE2 picking the bank.
         STA   $C050      ;graphics
         STA   $C057      ;hi-res
         STA   $C05E      ;double
         STA   $C00D      ;80COL
         STA   $C001      ;80STORE
