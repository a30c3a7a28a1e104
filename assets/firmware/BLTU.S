* BLTU2 is Applesoft's block move, which every C program built with
* cc65 calls as it starts. It copies from LOWTR up to, but not
* including, HIGHTR, so that the copy ends just below HIGHDS. The
* highest byte goes first.
*
* Destroys A, HIGHDS and HIGHTR.
* Cycles: 49 a byte.

              SECTION
BLTU2         ENTRY $D39A
              LDA   LOWTR
              CMP   HIGHTR
              LDA   LOWTR+1
              SBC   HIGHTR+1
              BCS   :DONE
              LDA   HIGHTR
              BNE   :FROM
              DEC   HIGHTR+1
:FROM         DEC   HIGHTR
              LDA   HIGHDS
              BNE   :TO
              DEC   HIGHDS+1
:TO           DEC   HIGHDS
              LDA   (HIGHTR)
              STA   (HIGHDS)
              BRA   BLTU2
:DONE         RTS
