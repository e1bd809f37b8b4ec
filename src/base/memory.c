#include "base/memory.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_PAGE = 2 << 20 };

/* What the first group of `pattern` matches in a file, or NULL. */
static char *find_in_file(const char *folder, const char *name, const char *pattern) {
    g_autofree char *path = g_strconcat(folder, name, NULL);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return NULL;
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static uint64_t lower_to(uint64_t bytes, const char *number, uint64_t unit) {
    return number ? MIN(bytes, g_ascii_strtoull(number, NULL, 10) * unit) : bytes;
}

/* A group is bound by its own limit and by that of each group above it. */
static uint64_t lower_to_groups(uint64_t bytes, const char *root, const char *membership,
                                const char *mount, const char *limit_file) {
    g_autofree char *group = find_in_file(root, "/proc/self/cgroup", membership);
    for (char *end = group ? strchr(group, '\0') : NULL; end; end = strrchr(group, '/')) {
        *end = '\0';
        g_autofree char *folder = g_strconcat(root, mount, group, NULL);
        g_autofree char *limit = find_in_file(folder, limit_file, "^(\\d+)");
        bytes = lower_to(bytes, limit, 1);
    }
    return bytes;
}

uint64_t pav_memory_available(const char *root) {
    uint64_t bytes = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    g_autofree char *spare = find_in_file(root, "/proc/meminfo", "^MemAvailable: *(\\d+) kB");
    bytes = lower_to(bytes, spare, 1024);
    bytes = lower_to_groups(bytes, root, "^0::(.*)", "/sys/fs/cgroup", "/memory.max");
    return lower_to_groups(bytes, root, ":memory:(.*)", "/sys/fs/cgroup/memory",
                           "/memory.limit_in_bytes");
}

bool pav_memory_can_address(size_t bytes) {
    void *probe = mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return probe != MAP_FAILED && munmap(probe, bytes) == 0;
}

void *pav_memory_try_array(size_t bytes) {
    char *array = g_try_malloc(bytes);
#ifdef MADV_HUGEPAGE
    size_t skipped = -(uintptr_t)array % HUGE_PAGE;
    if (array && bytes >= skipped + HUGE_PAGE)
        madvise(array + skipped, (bytes - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
    return array;
}
