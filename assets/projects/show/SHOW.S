* A picture show. Each picture stays for a while, or until a key.
*
*   dhr-workbench SHOW.S          runs it, again whenever you save
*   dhr asm SHOW.S -o show.dsk    makes a disk that boots
*
* To show your own, put them in this folder and name them at the
* end of this file. A disk holds about ten photographs.
*
* Lap: NEXT

          ORG  $6000

SECONDS   =    6            ;For each picture, after it has loaded

SLIDE     =    $E0          ;The number of its part
FRAMES    =    $E1
WAITED    =    $E2          ;In seconds

          JSR  DH_INIT
          LDA  #0
          JSR  DH_COLOUR
          JSR  DH_CLEAR
          JSR  DH_HIDE
          STZ  SLIDE

NEXT      LDA  SLIDE
          CMP  #SLIDES
          BCC  :LOAD
          LDA  #0
:LOAD     INC               ;Part 0 is this program
          STA  SLIDE
          JSR  DH_LOAD
          BCS  NEXT
          DH_SET DH_DATA;PACKED
          LDA  #0
          JSR  DH_PICTURE
          JSR  DH_FLIP

SHOWN     STZ  WAITED
:SECOND   LDA  #60
          STA  FRAMES
:FRAME    JSR  DH_KEY
          BNE  NEXT
          JSR  DH_VBL
          DEC  FRAMES
          BNE  :FRAME
          INC  WAITED
          LDA  WAITED
          CMP  #SECONDS
          BCC  :SECOND
          BRA  NEXT

          PUT  DH.CORE
          PUT  DH.RECT
          PUT  DH.PAGES
          PUT  DH.UNPACK
          PUT  DH.END
          PUT  DH.INPUT
          PUT  DH.DISK

PACKED                      ;Each picture is loaded here, after the program

]COUNT    =    0

PICTURE   MAC               ;file
          PART MAIN,PACKED,LATER
          CONVERT picture,]1,fill
]COUNT    =    ]COUNT+1
          <<<

          PICTURE sunset.jpg
          PICTURE spheres.jpg
          PICTURE spiral.jpg

SLIDES    =    ]COUNT
