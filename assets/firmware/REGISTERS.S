* The saved registers: ACC, XREG, YREG, STATUS and SPNT.
*
* IOSAVE   saves them, and clears decimal mode. Destroys X.
* IOREST   loads them, all but S.
* REGDSP   shows them on a new line, RGDSP1 on this one, and points
*          A3 at them. Destroys A, X.
* OLDBRK   shows PCADDR and them, and goes to the * prompt.
* A1PC     copies A1 to PCADDR unless X is 0. Destroys A.
* GO       does that, loads them and jumps to PCADDR.

              SECTION MONITOR
IOREST        ENTRY $FF3F
              LDX   STATUS
              PHX
              LDY   YREG
              LDX   XREG
              LDA   ACC
              PLP
              RTS

              SECTION MONITOR
IOSAVE        ENTRY $FF4A
              PHP
              CLD
              STY   YREG
              STX   XREG
              STA   ACC
              PLX
              STX   STATUS
              TSX
              STX   SPNT

* IORTS: cards call this to find their own address on the stack.

IORTS         FIXED $FF58
              RTS

              SECTION MONITOR
REGDSP        ENTRY $FAD7
              JSR   CROUT
RGDSP1        ENTRY $FADA
              LDX   #ACC
              STX   A3
              STZ   A3+1
              PHY
              LDY   #0
:NEXT         LDA   :NAMES,Y
              JSR   COUT
              INY
              CMP   #"="
              BNE   :NEXT
              LDA   0,X
              JSR   PRBYTE
              INX
              CPX   #SPNT+1
              BNE   :NEXT
              PLY
              RTS
:NAMES        ASC   " A= X= Y= P= S="

              SECTION MONITOR
OLDBRK        FIXED $FA59
              JSR   REG_WHERE
              JSR   RGDSP1
              JMP   MON

              SECTION MONITOR
A1PC          ENTRY $FE75
              TXA
              BEQ   :DONE
              LDA   A1+1
              STA   PCADDR+1
              LDA   A1
              STA   PCADDR
:DONE         RTS

              SECTION MONITOR
GO            ENTRY $FEB6
              JSR   A1PC
              JSR   IOREST
              JMP   (PCADDR)

* Starts a line with PCADDR.

              SECTION MONITOR
REG_WHERE     LDY   PCADDR+1
              LDX   PCADDR
              JSR   PRYX2
              JMP   PRBLNK
