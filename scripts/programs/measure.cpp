// Runs PROGRAM once with INPUT as stdin and its output discarded; prints seconds and peak KiB.
// A child inherits its parent's peak memory figure, so the parent has to be this small.
#include <chrono>
#include <cstdio>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char** argv) {
    if (argc != 3) return fprintf(stderr, "usage: measure PROGRAM INPUT\n"), 2;
    auto start = std::chrono::steady_clock::now();
    if (fork() == 0) {
        if (dup2(open(argv[2], O_RDONLY), 0) < 0) perror(argv[2]), _exit(127);
        dup2(open("/dev/null", O_WRONLY), 1);
        execl(argv[1], argv[1], (char*)nullptr);
        perror(argv[1]), _exit(127);
    }
    int status;
    rusage usage;
    wait4(-1, &status, 0, &usage);
    std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    printf("%f %ld\n", elapsed.count(), usage.ru_maxrss);
    return status != 0;
}
