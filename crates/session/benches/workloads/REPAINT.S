* Changes the double hi-res screen as fast as a 65C02 can.
         PUT   SHOW.DHR
PASS     INC
         STA   $C055
         JSR   PAINT
         STA   $C054
         JSR   PAINT
         BRA   PASS
PAINT
]PAGE    =     $2000
         LUP   32
         STA   ]PAGE,X
]PAGE    =     ]PAGE+$100
         --^
         INX
         BNE   PAINT
         RTS
