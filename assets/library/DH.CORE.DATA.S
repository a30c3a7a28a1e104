* DH.CORE.DATA: the library's tables. DH.CORE brings this in.
* Merlin works from left to right: 1+2*3 is 9.

* Sets ]OFFSET to where row ]N is in a page: three thirds, $28
* apart, of eight bands, $80 apart, of eight rows, $400 apart.

DH_FIND_ROW MAC
]THIRD    =    ]N/64*$28
]BAND     =    ]N/8&7*$80
]OFFSET   =    ]N&7*$400+]BAND+]THIRD
          <<<

DH_ROW_LO
]N        =    0
          LUP  192
          DH_FIND_ROW
          DB   <]OFFSET
]N        =    ]N+1
          --^

DH_ROW_HI
]N        =    0
          LUP  192
          DH_FIND_ROW
          DB   >]OFFSET
]N        =    ]N+1
          --^

* By column, 0-140: which of the row's 80 bytes has the pixel's
* first dot,

DH_BYTE
]N        =    0
          LUP  141
          DB   ]N*4/7
]N        =    ]N+1
          --^

* where that byte is among the 40 in its own memory,

DH_OFFSET
]N        =    0
          LUP  141
          DB   ]N*4/14
]N        =    ]N+1
          --^

* and the pixel's phase, doubled to suit tables of addresses.

DH_PHASE
          LUP  20
          DB   0,2,4,6,8,10,12
          --^
          DB   0

* By doubled phase: the mask of the dots before the pixel's first,
* in that byte.

DH_BEFORE DA   %0000000,%0001111,%0000001,%0011111
          DA   %0000011,%0111111,%0000111

* By byte of a cell, then by colour: its dots. A colour's number
* has the first dot in bit 3, so it is turned round and repeated.
* Each byte starts seven dots on, which is the same as three.

DH_PATTERN MAC              ;divisor that shifts to the byte
]N        =    0
          LUP  16
]DOT1     =    ]N&4/2
]DOT2     =    ]N&2*2
]DOT3     =    ]N&1*8
          DB   ]N/8+]DOT1+]DOT2+]DOT3*$111/]1&$7F
]N        =    ]N+1
          --^
          <<<

DH_PATTERNS
          DH_PATTERN 1
          DH_PATTERN 8
          DH_PATTERN 4
          DH_PATTERN 2
