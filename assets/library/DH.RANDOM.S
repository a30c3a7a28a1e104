* DH.RANDOM: random numbers. PUT it anywhere.
*
* DH_RANDOM        Gives a number from 0 to 255 in A.
* DH_RANDOM_BELOW  Gives a number from 0 to one less than A, each
*                  as likely as the others. 0 stands for 256.
*   Keep           X and Y
*
* The same four bytes in DH_SEED give the same numbers. For a new
* game each time, call DH_RANDOM while you wait for a key.
*
* This is Marsaglia's xorshift ("Xorshift RNGs", 2003) on four
* bytes. It repeats after 4,294,967,295 numbers.

DH_SEED   HEX  5E2D9B47     ;The last four numbers, oldest first

DH_RANDOM LDA  DH_SEED
          ASL
          EOR  DH_SEED
          STA  DH_SEED
          LSR
          EOR  DH_SEED
          PHA
          LDA  DH_SEED+1
          STA  DH_SEED
          LDA  DH_SEED+2
          STA  DH_SEED+1
          LDA  DH_SEED+3
          STA  DH_SEED+2
          ASL
          ASL
          ASL
          EOR  DH_SEED+3
          STA  DH_SEED+3
          PLA
          EOR  DH_SEED+3
          EOR  #$A7         ;So that a seed of zeros works too
          STA  DH_SEED+3
          RTS

* Takes as many random bits as the largest answer has, and tries
* again if they come to too much.

DH_RANDOM_BELOW
          DEC
          STA  :MOST
          LDA  #0
:WIDEN    CMP  :MOST
          BCS  :WIDE
          SEC
          ROL
          BRA  :WIDEN
:WIDE     STA  :MASK
:TRY      JSR  DH_RANDOM
          AND  :MASK
          CMP  :MOST
          BCC  :FITS
          BNE  :TRY
:FITS     ORA  #0           ;Set the flags from the answer
          RTS

:MOST     DS   1
:MASK     DS   1
