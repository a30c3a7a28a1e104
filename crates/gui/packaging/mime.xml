<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-apple2-disk">
    <comment>Apple II disk image</comment>
    <glob pattern="*.dsk"/>
    <glob pattern="*.woz"/>
    <glob pattern="*.2mg"/>
    <glob pattern="*.hdv"/>
    <!-- Scripts and translations end in .do and .po too, so those disks are known only by how they start. -->
    <magic priority="40">
      <match type="string" offset="0" value="WOZ1\xff\x0a\x0d\x0a"/>
      <match type="string" offset="0" value="WOZ2\xff\x0a\x0d\x0a"/>
      <!-- The boot sectors of DOS 3.3 and ProDOS. -->
      <match type="string" offset="0" value="\x01\xa5\x27\xc9\x09\xd0"/>
      <match type="string" offset="0" value="\x01\x38\xb0\x03\x4c"/>
    </magic>
  </mime-type>
  <mime-type type="image/x-apple2-dhr">
    <comment>Apple II double hi-res picture</comment>
    <glob pattern="*.a2fc"/>
    <glob pattern="*.dhr"/>
    <glob pattern="*.dhgr"/>
  </mime-type>
  <mime-type type="application/x-dhr-snapshot">
    <comment>DHR Workbench snapshot</comment>
    <glob pattern="*.dhrsnap"/>
  </mime-type>
</mime-info>
