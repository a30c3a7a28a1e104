* The constants that programs find by their published addresses.

              SECTION
FP_ONE        FIXED $E913
              HEX   8100000000    ; 1

              SECTION
FP_ROOTHALF   FIXED $E92D
              HEX   803504F334    ; sqrt 1/2

              SECTION
FP_ROOTTWO    FIXED $E932
              HEX   813504F334    ; sqrt 2

              SECTION
FP_MINUSHALF  FIXED $E937
              HEX   8080000000    ; -1/2

              SECTION
FP_LOGTWO     FIXED $E93C
              HEX   80317217F8    ; ln 2

              SECTION
FP_TEN        FIXED $EA50
              HEX   8420000000    ; 10

              SECTION
FP_BILLION    FIXED $ED14
              HEX   9E6E6B2800    ; 10^9

              SECTION
FP_HALF       FIXED $EE64
              HEX   8000000000    ; 1/2

              SECTION
FP_LOG2E      FIXED $EEDB
              HEX   8138AA3B29    ; log2 e

              SECTION
FP_HALFPI     FIXED $F066
              HEX   81490FDAA2    ; pi/2

              SECTION
FP_TWOPI      FIXED $F06B
              HEX   83490FDAA2    ; 2 pi

              SECTION
FP_QUARTER    FIXED $F070
              HEX   7F00000000    ; 1/4
