* Simple variables. They lie from VARTAB up to ARYTAB in the order of their
* creation, each two bytes of name and five of value. Bit 7 of the name's
* bytes gives the type:
*
*   real      0 0   a packed number
*   string    0 1   a length and an address
*   integer   1 1   two bytes, the high one first
*   function  1 0   see DEFFN

VAR_SIZE      =     7

* PTRGET reads the variable or array element named at TXTPTR, creating it
* if need be. Y,A and VARPNT give its value's address, LOWTR its name's,
* and VALTYP and INTFLG its type.

              SECTION
PTRGET        ENTRY $DFE3
              BIT   SUBFLG
              BVS   :WHOLE
              JSR   VAR_NAME
              BCS   :ELEMENT
              JMP   VAR_MAKE
:ELEMENT      JMP   ARY_ELEMENT
:WHOLE        JMP   GETARYPT

* Reads a name into VARNAM, and its type. Only two characters count. Sets
* the carry if subscripts follow, and SUBFLG allows them.

              SECTION
VAR_NAME      JSR   CHRGOT
              JSR   ISLETC
              BCC   :BAD
              STA   VARNAM
              STZ   VARNAM+1
              STZ   VALTYP
              STZ   INTFLG
:NEXT         JSR   CHRGET
              BCC   :MORE
              JSR   ISLETC
              BCS   :MORE
              JMP   VAR_SUFFIX
:MORE         LDX   VARNAM+1
              BNE   :NEXT
              STA   VARNAM+1
              BRA   :NEXT
:BAD          JMP   SYNERR

              SECTION
VAR_SUFFIX    LDX   SUBFLG
              STZ   SUBFLG
              CMP   #'%'
              BEQ   :INTEGER
              CMP   #'$'
              BNE   :BRACKET
              DEC   VALTYP
              BRA   :MARK
:INTEGER      TXA
              BMI   :BAD
              LDA   #$80
              STA   INTFLG
              TSB   VARNAM
:MARK         LDA   #$80
              TSB   VARNAM+1
              JSR   CHRGET
:BRACKET      CMP   #'('
              BNE   :SIMPLE
              TXA
              BEQ   :DONE
:SIMPLE       CLC
:DONE         RTS
:BAD          JMP   SYNERR

* Looks for VARNAM. Sets the carry and gives what PTRGET gives if it is
* there, and otherwise leaves LOWTR at ARYTAB.

              SECTION
VAR_FIND      LDY   #1
              LDX   VARTAB+1
              LDA   VARTAB
:PAGE         STX   LOWTR+1
:VARIABLE     STA   LOWTR
              CMP   ARYTAB
              BNE   :NAME
              CPX   ARYTAB+1
              CLC
              BEQ   VAR_DONE
:NAME         LDA   (LOWTR)
              CMP   VARNAM
              BNE   :NEXT
              LDA   (LOWTR),Y
              CMP   VARNAM+1
              BEQ   VAR_VALUE
:NEXT         LDA   LOWTR
              CLC
              ADC   #VAR_SIZE
              BCC   :VARIABLE
              INX
              BRA   :PAGE

VAR_VALUE     LDA   #2

* Points VARPNT and Y,A at the byte A after LOWTR, and sets the carry.

VAR_OFFSET    LDY   LOWTR+1
              CLC
              ADC   LOWTR
              BCC   :SET
              INY
:SET          STA   VARPNT
              STY   VARPNT+1
              SEC
VAR_DONE      RTS

* Finds VARNAM, or moves the arrays up to make room for it.

              SECTION
VAR_MAKE      ENTRY $E053
              JSR   VAR_FIND
              BCS   :DONE
              LDA   STREND
              LDY   STREND+1
              STA   HIGHTR
              STY   HIGHTR+1
              ADC   #VAR_SIZE
              BCC   :MOVE
              INY
:MOVE         STA   HIGHDS
              STY   HIGHDS+1
              JSR   BLTU
              LDA   #VAR_SIZE
              JSR   VAR_OFFSET
              STA   ARYTAB
              STY   ARYTAB+1
              LDA   #0
              LDY   #VAR_SIZE-1
:ZERO         STA   (LOWTR),Y
              DEY
              BNE   :ZERO
              JSR   VAR_LABEL
              JMP   VAR_VALUE
:DONE         RTS

* Stores VARNAM at LOWTR.

              SECTION
VAR_LABEL     LDA   VARNAM
              STA   (LOWTR)
              LDY   #1
              LDA   VARNAM+1
              STA   (LOWTR),Y
              RTS
