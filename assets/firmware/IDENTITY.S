* The bytes by which programs tell that this is an enhanced IIe,
* and the processor's vectors. Slot 3 has more, in SLOT3.

* Programs read this to see whether the language card is switched in.

              SECTION
ID_ROM        FIXED $D000
              DFB   $6F

* BASIC.SYSTEM hangs unless it finds Applesoft's JMP here. With one,
* it goes on to start BASIC, and the debugger can say what is missing.

              SECTION
ID_BASIC      FIXED $E000
              DFB   $4C
              DA    BASIC_WARM

              SECTION MONITOR
ID_NAME       FIXED $FB09
              ASC   "Apple ]["    ; ProDOS up to 2.0.3 insists on it

              SECTION MONITOR
ID_FAMILY     FIXED $FBB3
              DFB   $06           ; a IIe or later

              SECTION MONITOR
ID_MODEL      FIXED $FBBF
              DFB   $00,$E0       ; enhanced

* IDROUTINE: a IIgs would clear the carry.

              SECTION MONITOR
IDROUTINE     FIXED $FE1F
              RTS

              SECTION MONITOR
ID_VECTORS    FIXED $FFFA
              DA    NMILOC
              DA    RESET
              DA    INT_VECTOR
