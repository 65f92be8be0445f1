# libcsv and libunistring, which have no pkg-config files.
if(NG_STATIC)
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
endif()
find_path(UNISTRING_HEADERS unistr.h REQUIRED)
find_library(UNISTRING_LIBRARY unistring REQUIRED)
find_path(CSV_HEADERS csv.h)
find_library(CSV_LIBRARY csv)

# conda-forge has no libcsv. FETCHCONTENT_SOURCE_DIR_LIBCSV names a copy of its source, if there is no network.
if(NOT CSV_HEADERS OR NOT CSV_LIBRARY)
  message(STATUS "libcsv is not installed, so it is built from its source")
  include(FetchContent)
  FetchContent_Declare(libcsv GIT_REPOSITORY https://github.com/rgamble/libcsv
                       GIT_TAG 44f79cf45e17175c2549689e2a9d2784de568456 SOURCE_SUBDIR no-cmake)
  FetchContent_MakeAvailable(libcsv)
  add_library(csv STATIC ${libcsv_SOURCE_DIR}/libcsv.c)
  set_target_properties(csv PROPERTIES POSITION_INDEPENDENT_CODE ON)
  set(CSV_HEADERS ${libcsv_SOURCE_DIR})
  set(CSV_LIBRARY csv)
endif()

add_library(text_libraries INTERFACE)
target_include_directories(text_libraries SYSTEM INTERFACE ${UNISTRING_HEADERS} ${CSV_HEADERS})
target_link_libraries(text_libraries INTERFACE ${UNISTRING_LIBRARY} ${CSV_LIBRARY})
