# Builds and signs both stages into flash.bin. The target `boot` runs that.
cmake_minimum_required(VERSION 3.20)

find_program(CAIRN cairn REQUIRED)
file(REAL_PATH "${CAIRN}" CAIRN)
cmake_path(GET CAIRN PARENT_PATH bin)
set(CMAKE_TOOLCHAIN_FILE "${bin}/../share/cairn/sdk/cairn.cmake")
project(firmware C ASM)

set(ENGINE iss CACHE STRING "rtl or iss")
set(SECURITY_VERSION 0 CACHE STRING "The firmware's")
set(here "${CMAKE_CURRENT_SOURCE_DIR}")

# These keys are for development, and are not encrypted. They are no build's output, so that
# cleaning keeps them.
file(MAKE_DIRECTORY "${here}/keys")
foreach(holder creator owner)
  foreach(key IN ITEMS "ecdsa;ecdsa-p256" "slh;slh-dsa-sha2-128s")
    list(POP_FRONT key name algorithm)
    set(path "${here}/keys/${holder}-${name}.pem")
    if(NOT EXISTS "${path}")
      execute_process(COMMAND "${CAIRN}" keygen ${algorithm} -o "${path}" COMMAND_ERROR_IS_FATAL ANY)
    endif()
    list(APPEND ${holder}_keys "${path}")
    list(APPEND ${holder}_flags -k "${path}")
  endforeach()
endforeach()

cairn_add_firmware(firmware owner main.c)
add_custom_command(
  OUTPUT firmware.img
  DEPENDS firmware firmware.spec.hjson ${owner_keys}
  COMMAND "${CAIRN}" sign firmware.elf -m "${here}/firmware.spec.hjson"
          --security-version ${SECURITY_VERSION} ${owner_flags} -o firmware.img
  VERBATIM)

add_custom_command(
  OUTPUT owner.otp
  DEPENDS owner.hjson ${owner_keys}
  COMMAND "${CAIRN}" otp "${here}/owner.hjson" -o owner.otp
  VERBATIM)
cairn_add_second_stage(second_stage "${CMAKE_CURRENT_BINARY_DIR}/owner.otp")
add_custom_command(
  OUTPUT second_stage.img
  DEPENDS second_stage ${creator_keys}
  COMMAND "${CAIRN}" sign second_stage.elf ${creator_flags} -o second_stage.img
  VERBATIM)

add_custom_command(
  OUTPUT flash.bin
  DEPENDS second_stage.img firmware.img
  COMMAND "${CAIRN}" flash second_stage.img firmware.img -o flash.bin
  VERBATIM)
add_custom_target(flash ALL DEPENDS flash.bin)

add_custom_target(
  boot
  COMMAND "${bin}/cairn-sim" boot flash.bin --device "${here}/device.hjson" --engine ${ENGINE}
          --elf firmware.elf --elf second_stage.elf --strict
  USES_TERMINAL VERBATIM)
add_dependencies(boot flash)
