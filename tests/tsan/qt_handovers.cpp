// What ThreadSanitizer has to be told about a Qt that is not built with it.
#include <QCoreApplication>
#include <QThreadPool>

#include <cstdarg>
#include <dlfcn.h>
#include <sanitizer/tsan_interface.h>

static char eventQueue;
static char poolQueue;

template <typename Function>
static Function *inQt(const char *symbol)
{
    return reinterpret_cast<Function *>(dlsym(RTLD_NEXT, symbol));
}

// A queued call happens after whatever came before it was posted.
bool QMetaObject::invokeMethodImpl(QObject *object, QtPrivate::QSlotObjectBase *slot, Qt::ConnectionType type,
                                   void *result)
{
    __tsan_release(&eventQueue);
    return inQt<decltype(invokeMethodImpl)>(
        "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv")(
        object, slot, type, result);
}

static const bool seesEvents = QInternal::registerCallback(QInternal::EventNotifyCallback, [](void **) {
    __tsan_acquire(&eventQueue);
    return false;
});

// Work in a pool happens after its start, and before the wait for it.
void QThreadPool::start(std::function<void()> work, int priority)
{
    QRunnable *runnable = QRunnable::create([this, work = std::move(work)]() mutable {
        __tsan_acquire(&poolQueue);
        std::exchange(work, {})();
        __tsan_release(this);
    });
    __tsan_release(&poolQueue);
    start(runnable, priority);
}

bool QThreadPool::waitForDone(int milliseconds)
{
    const bool isDone = inQt<bool(QThreadPool *, int)>("_ZN11QThreadPool11waitForDoneEi")(this, milliseconds);
    __tsan_acquire(this);
    return isDone;
}

extern "C" int __clone(int (*start)(void *), void *stack, int flags, void *argument, ...);

// QProcess starts its child in the parent's memory, which the sanitizer's own wrapper takes for a fork of the parent.
extern "C" int clone(int (*start)(void *), void *stack, int flags, void *argument, ...) noexcept
{
    va_list rest;
    va_start(rest, argument);
    int *descriptor = va_arg(rest, int *);
    va_end(rest);
    return __clone(start, stack, flags, argument, descriptor, nullptr, nullptr);
}
