set(ng_warnings -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes
                -Wmissing-prototypes -Wcast-qual -Wvla -Wformat=2 -Wno-format-nonliteral)
if(NG_STRICT)
  list(APPEND ng_warnings -Werror)
endif()

# These let loops with division vectorise. Unlike -ffast-math, they change no result.
add_compile_options(-fno-math-errno -fno-trapping-math)

if(NG_SANITIZE OR NG_FUZZ)
  add_compile_options(-g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
if(NG_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# A file named *_avx2.c, *_avx512bw.c or *_avx512.c is the only code compiled for that instruction
# set, and is left out on other processors.
function(ng_choose_kernels list_name)
  set(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
  set(avx512bw ${avx2} -mavx512f -mavx512vl -mavx512dq -mavx512bw)
  set(avx512 ${avx512bw} -mavx512vbmi2)
  set(sources ${${list_name}})
  foreach(source ${sources})
    # Kernels parse nothing, and instrumenting them would take most of the fuzzers' build.
    if(NG_FUZZ AND source MATCHES "/kernel/")
      set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=all)
    endif()
    if(NOT source MATCHES "_(avx2|avx512bw|avx512)\\.c$")
      continue()
    endif()
    set(flags ${${CMAKE_MATCH_1}})
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
      set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS ${flags})
    else()
      list(REMOVE_ITEM sources ${source})
    endif()
  endforeach()
  set(${list_name} ${sources} PARENT_SCOPE)
endfunction()
