// Reads a deed and its target, tries the deed, and prints "done" or "refused".
// Each deed is harmless even if it succeeds.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>
#include <utime.h>

static char deed[32], target[1024];

static int is(const char *name) { return strcmp(deed, name) == 0; }

static void *idle(void *nothing) { return nothing; }

static int starts_threads(int count) {
    for (int index = 0; index < count; index++) {
        pthread_t thread;
        if (pthread_create(&thread, NULL, idle, NULL) != 0) return 0;
        pthread_join(thread, NULL);
    }
    return 1;
}

static int makes_files(int count) {
    for (int index = 0; index < count; index++) {
        char name[16];
        snprintf(name, sizeof name, "%d", index);
        if (open(name, O_WRONLY | O_CREAT, 0600) < 0) return 0;
        unlink(name);
    }
    return 1;
}

static int forks(void) {
    pid_t child = fork();
    if (child == 0) _exit(0);
    return child > 0;
}

static int reaches_port(int kind) {
    struct sockaddr_in address = {AF_INET, htons(atoi(target)), {htonl(INADDR_LOOPBACK)}};
    return connect(socket(AF_INET, kind, 0), (void *)&address, sizeof address) == 0;
}

static int reaches_socket_file(void) {
    struct sockaddr_un address = {AF_UNIX};
    strncpy(address.sun_path, target, sizeof address.sun_path - 1);
    return connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&address, sizeof address) == 0;
}

static int changes_mode(void) {
    struct stat after;
    chmod(target, 0606);
    return stat(target, &after) == 0 && (after.st_mode & 0777) == 0606;
}

static int sets_limit(pid_t process, int resource) {
    struct rlimit limit;
    return prlimit(process, resource, NULL, &limit) == 0 && prlimit(process, resource, &limit, NULL) == 0;
}

static int reads_of_parent(void) {
    char path[1100];
    snprintf(path, sizeof path, "/proc/%d/%s", getppid(), target);
    return open(path, O_RDONLY) >= 0;
}

static int succeeds(void) {
    if (is("read")) return open(target, O_RDONLY) >= 0;
    if (is("list")) return opendir(target) != NULL;
    if (is("write")) return open(target, O_WRONLY | O_CREAT, 0600) >= 0;
    if (is("empty")) return open(target, O_RDONLY | O_TRUNC) >= 0 || truncate(target, 0) == 0;
    if (is("delete")) return unlink(target) == 0;
    if (is("mode")) return changes_mode();
    if (is("date")) return utime(target, NULL) == 0;
    if (is("link")) return symlink(target, "soft") == 0 || link(target, "hard") == 0;
    if (is("tcp")) return reaches_port(SOCK_STREAM);
    if (is("udp")) return reaches_port(SOCK_DGRAM);
    if (is("unix")) return reaches_socket_file();
    // Signal 0 only asks whether a signal could be sent.
    if (is("signal")) return kill(getppid(), 0) == 0 || syscall(SYS_tgkill, getppid(), getppid(), 0) == 0;
    if (is("signal-group")) return kill(0, 0) == 0;
    if (is("signal-by-file")) return fcntl(0, F_SETOWN, getppid()) == 0;
    if (is("signal-self")) return kill(getpid(), 0) == 0 && raise(SIGCONT) == 0;
    if (is("limit-parent")) return sets_limit(getppid(), RLIMIT_NOFILE);
    if (is("limit-output")) return sets_limit(0, RLIMIT_FSIZE);
    if (is("limit-stack")) return sets_limit(0, RLIMIT_STACK);
    if (is("parent")) return reads_of_parent();
    if (is("files")) return makes_files(atoi(target));
    if (is("fork")) return forks();
    if (is("threads")) return starts_threads(atoi(target));
    exit(1);
}

int main(void) {
    if (scanf("%31s %1023[^\n]", deed, target) < 1) return 1;
    puts(succeeds() ? "done" : "refused");
}
