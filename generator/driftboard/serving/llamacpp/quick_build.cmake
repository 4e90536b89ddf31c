# Included into llama.cpp's own CMake project, to spend compile time only where it buys speed.
# ggml does the arithmetic and keeps its -O3. The rest is compiled a folder at a time at -Og, which takes no
# longer than -O0, but for the few files that loop over the vocabulary or the context for every token.
include_guard(GLOBAL)

function(quick target)
    cmake_parse_arguments(PARSE_ARGV 1 files "" "" "HOT;ALONE")
    get_target_property(folder ${target} SOURCE_DIR)
    target_compile_options(${target} PRIVATE -Og -w)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}")
        cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${folder}" OUTPUT_VARIABLE name)
        set(property SOURCE "${source}" TARGET_DIRECTORY ${target} PROPERTY)
        set_property(${property} SKIP_UNITY_BUILD_INCLUSION OFF)
        if(name IN_LIST files_HOT)
            set_property(${property} COMPILE_OPTIONS -O2)
        elseif(NOT name IN_LIST files_ALONE)
            cmake_path(GET source PARENT_PATH group)
            cmake_path(GET group FILENAME group)
            set_property(${property} UNITY_GROUP ${group})
        endif()
    endforeach()
endfunction()

# ALONE: files whose names or headers clash with those of another file in the folder.
function(quick_targets)
    quick(llama
        HOT llama-sampler.cpp llama-kv-cache.cpp
        ALONE llama-kv-cache-dsv4.cpp models/glm5-next.cpp models/modern-bert.cpp)
    quick(llama-common HOT sampling.cpp ALONE chat-tts-norm.cpp json.cpp)
    quick(server-context)
    quick(llama-server-impl)
    quick(mtmd ALONE mtmd-helper.cpp mtmd-helper-gen.cpp)
    quick(cpp-httplib)
    quick(llama-quantize-impl)
endfunction()

if(NOT MSVC)
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL quick_targets)
endif()
