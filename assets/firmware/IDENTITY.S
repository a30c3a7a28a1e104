* The bytes by which programs tell that this is an enhanced IIe,
* and the processor's vectors. Slot 3 has more, in SLOT3.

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

* There is no cassette. Going to its routines stops the debugger.

              SECTION MONITOR
WRITE         FIXED $FECD
              DFB   0

              SECTION MONITOR
READ          FIXED $FEFD
              DFB   0

              SECTION MONITOR
ID_VECTORS    FIXED $FFFA
              DA    NMILOC
              DA    RESET
              DA    INT_VECTOR
