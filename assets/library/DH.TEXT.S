* DH.TEXT: text in the colour, over whatever is there. A character
* is eight rows tall and most are four columns wide, gap included.
*
* DH_CHAR    Draws a character with its top left at DH_X0,DH_Y0,
*            and moves DH_X0 past it.
*   Takes    A = ASCII; bit 7 and control characters are ignored
*   Destroys A, X, Y
*   Cycles   about 1,000
*
* DH_TEXT    The same for a string. Return starts a line nine rows
*            down; what runs off the right or the bottom is lost.
*   Takes    DH_DATA = the string's address; a zero ends it
*   Destroys A, X, Y
*
* DH_SET_FONT Chooses the font. DH_FONT is the built-in one.
*   Takes    DH_DATA = its address, between DH.CORE and DH.END
*   Destroys A, X, Y
*
* Coordinates count round from 255 to 0, so text can start to the
* left of the screen or above it: 255 is -1.

          ERR  ]DH_OUTSIDE  ;PUT this between DH.CORE and DH.END

          PUT  DH.ROWS

          DUM  DH_ROW_AT_END
DH_BYTE_INK DS 1            ;The colour, as the byte being drawn
DH_REACH   DS  1            ;Where that byte starts, and
DH_BEYOND  DS  1            ;the character ends: see DH_MASKS
DH_NEXT    DS  2            ;The string's next character
DH_MARGIN  DS  1
DH_LOST    DS  1            ;Bit 7: this line has run off
          DEND

DH_READING_AUX = $C013      ;Bit 7: RAMRD is on

* After a move from the coordinate in A: sets the carry if it
* went from on the screen to past its edge.

DH_RAN_OFF MAC              ;the coordinate now;size of screen
          CMP  #]2
          LDA  #0
          BCS  DH_WAS_OFF
          LDA  ]1
DH_WAS_OFF
          CMP  #]2
          <<<

DH_TEXT   LDA  DH_DATA
          STA  DH_NEXT
          LDA  DH_DATA+1
          STA  DH_NEXT+1
          LDA  DH_X0
          STA  DH_MARGIN
:LINE     STZ  DH_LOST
:NEXT     LDA  (DH_NEXT)
          BEQ  :DONE
          INC  DH_NEXT
          BNE  :GOT
          INC  DH_NEXT+1
:GOT      AND  #$7F
          CMP  #$0D
          BEQ  :RETURN
          BIT  DH_LOST
          BMI  :NEXT
          LDX  DH_X0
          PHX
          JSR  DH_CHAR
          PLA
          DH_RAN_OFF DH_X0;140
          ROR  DH_LOST
          BRA  :NEXT

:RETURN   LDA  DH_MARGIN
          STA  DH_X0
          LDA  DH_Y0
          TAX
          CLC
          ADC  #9
          STA  DH_Y0
          TXA
          DH_RAN_OFF DH_Y0;192
          BCC  :LINE
:DONE     RTS

          PUT  DH.TEXT.CHAR
          PUT  DH.TEXT.FONT
