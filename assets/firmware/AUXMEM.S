* Between main and auxiliary memory. Both routines keep A, X and Y.

* AUXMOVE ($C311) copies A1 through A2 to A4 onwards: from main to
* auxiliary memory if the carry is set, and the other way if it is
* clear. RAMRD and RAMWRT end as they began. 41 cycles a byte.

              SECTION SLOT3
AUX_MOVE      PHA
              PHX
              LDA   RDRAMWRT
              PHA
              LDA   RDRAMRD
              PHA
              JSR   :SIDE
              STA   WRMAINRAM,X
              EOR   #1
              TAX
              STA   RDMAINRAM,X
:BYTE         LDA   (A1)
              STA   (A4)
              INC   A4
              BNE   :SOURCE
              INC   A4+1
:SOURCE       LDX   A1
              LDA   A1+1
              INC   A1
              BNE   :LAST
              INC   A1+1
:LAST         CPX   A2
              SBC   A2+1
              BCC   :BYTE
              PLA
              ASL
              JSR   :SIDE
              STA   RDMAINRAM,X
              PLA
              ASL
              JSR   :SIDE
              STA   WRMAINRAM,X
              PLX
              PLA
              RTS
:SIDE         LDA   #0            ; the carry, as 0 or 1 in A and X
              ROL
              TAX
              RTS

* XFER ($C314) jumps to the address in XFERADDR: in auxiliary memory
* if the carry is set, and with the auxiliary zero page and stack if
* the overflow flag is set. The caller must save and set S.

AUX_XFER      PHX
              PHY
              LDX   XFERADDR
              LDY   XFERADDR+1
              STA   RDMAINRAM
              STA   WRMAINRAM
              BCC   :CARRY
              STA   RDCARDRAM
              STA   WRCARDRAM
:CARRY        STX   XFERADDR      ; carry the address over to that side
              STY   XFERADDR+1
              PLY
              PLX
              STA   SETALTZP
              BVS   :GO
              STA   SETSTDZP
:GO           JMP   (XFERADDR)
