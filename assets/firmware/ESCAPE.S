* What a key does after Escape, while RDCHAR or GETLN is reading.
*
*   I J K M, arrows   move up, left, right, down, and stay in this mode
*   D B A C           do the same once
*   @ E F             clear the window, the rest of the row, the rest
*                     of the window
*   4 8 Control-Q     40 columns, 80 columns, slot 3's firmware off;
*                     only while it is on
*
* Takes the key in A, and sets the carry to stay in escape mode.
* Destroys A, X, Y.

              SECTION EXPANSION
ESC_OBEY      JSR   KEY_UPPER
              LDX   #ESC_ALWAYS-ESC_KEYS
              JSR   TEXT_SLOT3
              BCC   :FIND
              LDX   #0
:FIND         CMP   ESC_KEYS,X
              BEQ   :FOUND
              INX
              INX
              INX
              CPX   #ESC_END-ESC_KEYS
              BCC   :FIND
              CLC
              RTS
:FOUND        PHX
              JSR   :ACT
              PLX
              CPX   #ESC_STAY-ESC_KEYS
              RTS
:ACT          JMP   (ESC_KEYS+1,X)

ESCAPE        MAC
              DFB   ]1
              DA    ]2
              <<<

              SECTION EXPANSION
ESC_KEYS      ESCAPE "4";WIDE_TO40
              ESCAPE "8";WIDE_TO80
              ESCAPE "Q"-$40;TERM_CLOSE
ESC_ALWAYS    ESCAPE "D";UP
              ESCAPE "B";BS
              ESCAPE "A";ADVANCE
              ESCAPE "C";LF
              ESCAPE "@";HOME
              ESCAPE "E";CLREOL
              ESCAPE "F";CLREOP
ESC_STAY      ESCAPE "I";UP
              ESCAPE "J";BS
              ESCAPE "K";ADVANCE
              ESCAPE "M";LF
              ESCAPE K_UP;UP
              ESCAPE K_LEFT;BS
              ESCAPE K_RIGHT;ADVANCE
              ESCAPE K_DOWN;LF
ESC_END       =     *
