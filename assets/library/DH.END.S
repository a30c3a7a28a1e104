* DH.END: closes the library. DH_INIT copies everything from
* DH.CORE to here into auxiliary memory, so code and data of your
* own that must work there can go before this too.

]DH_OUTSIDE =    1
DH_END    DS   ]DH_ROOM

          RESERVE MAIN,DH_INIT,*-1,SHARED ;The library
          RESERVE AUX,DH_INIT,DH_END-1 ;The library's copy

]BEGUN    =    DH_INIT<$4000
          ERR  *>$2000&]BEGUN ;The library is on page 1: ORG $6000
          ERR  *>$C000 ;The library runs past RAM: lower the ORG
