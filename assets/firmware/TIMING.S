* Routines that count cycles.

* WAIT takes (26 + 27A + 5AA) / 2 cycles, with its JSR; 0 counts as
* 256. A ends as 0, with the carry set.

              SECTION TEXT
WAIT          FIXED $FCA8
              PHA
:INNER        DEC
              BNE   :INNER
              PLA
              DEC
              BNE   WAIT
              SEC
              RTS

* PREAD gives the position of paddle X in Y, counting one for each
* 11 cycles that its timer runs. Destroys A.

              SECTION MONITOR
PREAD         FIXED $FB1E
              LDA   PTRIG
PREAD4        ENTRY $FB21
              LDY   #0
:COUNT        INY
              BEQ   :DONE
              LDA   PADDL0,X
              BMI   :COUNT
:DONE         DEY
              RTS

* BELL1 beeps at about 1 kHz for a tenth of a second, after a short
* silence that BELL1A leaves out. BELL2 makes Y clicks of that tone.
* BELLIF beeps only if A is Control-G. Destroys A, Y.

              SECTION TEXT
BELLIF        ENTRY $FBD9
              CMP   #K_BELL
              BNE   BELL_DONE
BELL1         ENTRY $FBDD
              LDA   #62
              JSR   WAIT
BELL1A        ENTRY $FBE2
              LDY   #188
BELL2         FIXED $FBE4
              LDA   #107
:HALF         DEC
              BNE   :HALF
              BIT   SPKR
              DEY
              BNE   BELL2
BELL_DONE     RTS
