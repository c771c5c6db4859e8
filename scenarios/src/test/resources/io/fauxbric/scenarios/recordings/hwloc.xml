<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE topology SYSTEM "hwloc2.dtd">
<topology version="3.0">
  <object type="Machine" os_index="0" cpuset="0x00000001,0x00000001">
    <object type="Package" os_index="0" cpuset="0x00000001">
      <object type="NUMANode" os_index="0" cpuset="0x00000001" local_memory="1048576"/>
      <object type="L2Cache" cpuset="0x00000001" cache_size="65536" depth="2" cache_associativity="8" cache_type="0">
        <object type="Core" os_index="3" cpuset="0x00000001"><object type="PU" os_index="0" cpuset="0x00000001"/></object>
      </object>
    </object>
    <object type="Package" os_index="1" cpuset="0x00000001,0x0">
      <object type="NUMANode" os_index="8" cpuset="0x00000001,0x0" local_memory="2097152"/>
      <object type="Core" os_index="3" cpuset="0x00000001,0x0"><object type="PU" os_index="32" cpuset="0x00000001,0x0"/></object>
      <object type="Bridge" pci_busid="0000:80:02.0" pci_type="0604 [8086:2030] [8086:0000] 04 00">
        <object type="PCIDev" pci_busid="0000:81:00.0" pci_type="0207 [15b3:1017] [15b3:0007] 00 00">
          <object type="OSDev" name="nvme0n1" osdev_type="3"/>
          <object type="OSDev" name="hsn0" osdev_type="16"><info name="Port" value="1"/></object>
          <object type="OSDev" name="mlx5_0" osdev_type="48">
            <info name="NodeGUID" value="0002:c903:0000:0010"/>
            <info name="Port1State" value="4"/>
            <info name="Port1LID" value="0x4"/>
          </object>
        </object>
      </object>
    </object>
  </object>
  <info name="HostName" value="ant.example.org"/>
</topology>
