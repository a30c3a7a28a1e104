* The menu of disks/demos.dsk: program 0 on that disk, where the
* demos are programs 1 and up. docs/demos.md tells how it is built.
*
* Whatever builds the disk replaces the PUT of TITLES with a line
* "ENTRY 'title'" for each demo, and puts a JSR to POLL at each
* demo's lap marker. So the demos need know nothing of the menu.

          XC                ;Allow 65C02 instructions
          ORG  $6000

          PUT  DEMO.MACROS

KEYBOARD  EQU  $C000
STROBE    EQU  $C010
RESET     EQU  $3F2         ;Where Reset goes, and a check byte
CARD_RAM  EQU  $C080
LOADER    EQU  $F900        ;In that RAM: runs the program at part A

LIST_X    EQU  12
LIST_Y    EQU  35
LIST_END  EQU  161          ;Where the lower rainbow starts
SPACING   EQU  10           ;Rows from one entry to the next

CHOICE    EQU  $F6

          LDX  #POLL_END-POLL-1
:INSTALL  LDA  STAY,X
          STA  POLL,X
          DEX
          BPL  :INSTALL
          SET_WORD RESET;BACK
          EOR  #$A5
          STA  RESET+2

          JSR  DH_INIT
          JSR  BLACKEN      ;Page 1 too, for the fills to start on
          JSR  DH_HIDE
          JSR  SCENERY
          LDA  #COUNT-1
          STA  CHOICE
:ENTRY    JSR  DIM
          DEC  CHOICE
          BPL  :ENTRY
          JSR  DH_FLIP
          JSR  DH_SHOW
          LDA  LAST
          STA  CHOICE

MENU      JSR  LIGHT
WAIT      LDA  KEYBOARD
          BPL  WAIT
          STA  STROBE
          PHA
          JSR  DIM
          PLA
          CMP  #$8D         ;Return
          BEQ  START
          CMP  #" "
          BEQ  START
          CMP  #$8A         ;Down
          BEQ  :NEXT
          CMP  #$95         ;Right
          BEQ  :NEXT
          CMP  #$8B         ;Up
          BEQ  :PREVIOUS
          CMP  #$88         ;Left
          BEQ  :PREVIOUS
          AND  #%11011111   ;A letter, in either case
          SEC
          SBC  #"A"
          CMP  #COUNT
          BCS  MENU
          STA  CHOICE
          BRA  START

:NEXT     INC  CHOICE
          LDA  CHOICE
          CMP  #COUNT
          BCC  MENU
          STZ  CHOICE
          BRA  MENU
:PREVIOUS DEC  CHOICE
          BPL  MENU
          LDA  #COUNT-1
          STA  CHOICE
          BRA  MENU

START     JSR  LIGHT
          LDA  CHOICE
          STA  LAST
          INC
          JMP  LAUNCH

* This part stays in page 3, which no demo uses, while a demo runs.

STAY      ORG  $300
POLL      PHP
          BIT  KEYBOARD
          BMI  BACK
          PLP
          RTS
BACK      STA  STROBE
          STA  $C000        ;80STORE off, so that memory is all main
          LDA  #0
LAUNCH    BIT  CARD_RAM
          JMP  LOADER
POLL_END
          ORG

LAST      EQU  $3E0         ;The last choice; booting leaves it 0

* These draw the chosen entry, with a pointer or without.

LIGHT     LDA  #7           ;Yellow
          LDX  #15          ;and white
          BRA  DRAW
DIM       LDA  #0
          LDX  #12          ;Medium blue
DRAW      PHX
          JSR  DH_COLOUR
          LDX  CHOICE
          LDA  #LIST_Y-SPACING
          CLC
:ROW      ADC  #SPACING
          DEX
          BPL  :ROW
          STA  DH_Y0
          LDA  #LIST_X-6
          STA  DH_X0
          LDA  #'>'
          JSR  DH_CHAR

          LDA  #3           ;Orange
          JSR  DH_COLOUR
          LDA  #LIST_X
          STA  DH_X0
          LDA  CHOICE
          CLC
          ADC  #'A'
          JSR  DH_CHAR

          PLA
          JSR  DH_COLOUR
          LDA  #LIST_X+8
          STA  DH_X0
          LDA  CHOICE
          ASL
          TAX
          LDA  TITLES,X
          STA  DH_DATA
          LDA  TITLES+1,X
          STA  DH_DATA+1
          JMP  DH_TEXT

BLACKEN   LDA  #0
          JSR  DH_COLOUR
          JMP  DH_CLEAR

SCENERY   JSR  BLACKEN
          LDA  #22
          JSR  RAINBOW
          LDA  #LIST_END
          JSR  RAINBOW
          SAY  15;31;9;HEADING
          SAY  13;8;172;HOW
          RTS

* Six stripes across the screen, from row A down.

RAINBOW   STZ  DH_X0
          LDX  #139
          STX  DH_X1
          LDX  #5
:STRIPE   STA  DH_Y0
          STA  DH_Y1
          PHX
          LDA  HUES,X
          JSR  DH_COLOUR
          JSR  DH_RECT
          PLX
          LDA  DH_Y0
          INC
          DEX
          BPL  :STRIPE
          RTS

HUES      DB   12,9,1,3,7,6
HEADING   ASC  'DHR WORKBENCH DEMOS',00
HOW       ASC  'A letter or Return starts a demo,',0D
          ASC  'and any key comes back here.',00

* Each title is padded with zeros to the same length.

TITLE_MAX EQU  32

ENTRY     MAC
]START    =    *
          ASC  ]1
          DS   ]START+TITLE_MAX-*
          <<<

NAMES     PUT  TITLES
COUNT     EQU  *-NAMES/TITLE_MAX
          ERR  COUNT*SPACING+LIST_Y>LIST_END ;The list does not fit

TITLES
]N        =    0
          LUP  COUNT
          DA   ]N*TITLE_MAX+NAMES
]N        =    ]N+1
          --^

          PUT  DH.CORE
          PUT  DH.RECT
          PUT  DH.TEXT
          PUT  DH.PAGES
          PUT  DH.END
