# A toolchain file for CMake, and two functions that add firmware.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR riscv32)
set(CMAKE_C_COMPILER riscv64-unknown-elf-gcc)
set(CMAKE_ASM_COMPILER riscv64-unknown-elf-gcc)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

# With the 2.2 specification the base set has the CSR instructions, and GCC finds the right libraries.
set(CMAKE_C_FLAGS_INIT "-march=rv32imc -misa-spec=2.2 -mabi=ilp32")
set(CMAKE_ASM_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")

# Builds NAME.elf from the remaining arguments. STAGE is `owner` or `first_stage`.
function(cairn_add_firmware name stage)
  set(sdk "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  add_executable(${name} ${ARGN} "${sdk}/src/start.S" "${sdk}/src/cairn.c"
    "${sdk}/src/cairn_sign.c" "${sdk}/src/picolibc.c")
  set_target_properties(${name} PROPERTIES SUFFIX .elf)
  target_include_directories(${name} PRIVATE "${sdk}/include")
  target_compile_options(${name} PRIVATE --specs=picolibc.specs -ffunction-sections -fdata-sections)
  target_link_options(${name} PRIVATE --specs=picolibc.specs -nostartfiles "-L${sdk}/lib" -T${stage}.ld)
endfunction()

# Builds NAME.elf, a second stage that trusts POLICY: the full path of a file from `cairn otp`.
function(cairn_add_second_stage name policy)
  set(sdk "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  add_executable(${name} "${sdk}/src/settings.S")
  set_target_properties(${name} PROPERTIES SUFFIX .elf)
  set_property(SOURCE "${sdk}/src/settings.S" APPEND PROPERTY OBJECT_DEPENDS "${policy}")
  target_compile_definitions(${name} PRIVATE "POLICY=\"${policy}\"")
  target_link_options(${name} PRIVATE -nostdlib -Wl,--gc-sections "-L${sdk}/lib" -Tsecond_stage.ld)
  target_link_libraries(${name} cairn_second_stage)
endfunction()
