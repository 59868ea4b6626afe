#include "run/sandbox/identity.h"

#include "base/system/disk_space.h"

#include <errno.h>
#include <linux/capability.h>
#include <sys/fsuid.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

// A range that neither distributions nor systemd hand out, and that containers still map.
enum {
    FIRST_USER = 60706,
    USER_COUNT = 478,
};

// The name of an abstract socket is a lock that needs no file and ends with its holder.
static bool reserve(int lock, uid_t user)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    g_snprintf(address.sun_path + 1, sizeof address.sun_path - 1, "pegmark-user-%u", user);
    return bind(lock, (struct sockaddr *)&address, sizeof address) == 0;
}

static bool can_become(uid_t user)
{
    setfsuid(user);
    return (uid_t)setfsuid(0) == user;
}

bool identity_borrow(Box *box)
{
    if (geteuid() != 0 || !can_become(FIRST_USER))
        return false;
    int lock = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    // Containers do not see each other's locks, but do share the kernel's count of processes.
    uid_t start = (uid_t)(g_get_real_time() % USER_COUNT);
    for (uid_t attempt = 0; attempt < USER_COUNT; attempt++) {
        uid_t user = FIRST_USER + (start + attempt) % USER_COUNT;
        if (reserve(lock, user)) {
            box->user = user;
            box->group = user;
            box->user_since = time(NULL);
            return true;
        }
    }
    close(lock);
    return false;
}

// Raw system calls, because after vfork() the C library's would act for the supervisor too.
bool identity_assume(const Box *box)
{
    if (box->layers & LAYER_OTHER_USER)
        return syscall(SYS_setgroups, 0, NULL) == 0 &&
               syscall(SYS_setresgid, box->group, box->group, box->group) == 0 &&
               syscall(SYS_setresuid, box->user, box->user, box->user) == 0;
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};
    return syscall(SYS_capset, &header, none) == 0;
}

void identity_remove_leftovers(const Box *box)
{
    static const char *const folders[] = {"/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue",
                                          "/run/lock"};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autoptr(GDir) folder = g_dir_open(folders[i], 0, NULL);
        for (const char *name; folder && (name = g_dir_read_name(folder));) {
            g_autofree char *path = g_build_filename(folders[i], name, NULL);
            struct stat status;
            if (lstat(path, &status) == 0 && status.st_uid == box->user &&
                status.st_ctime >= box->user_since)
                disk_remove(AT_FDCWD, path);
        }
    }
}
