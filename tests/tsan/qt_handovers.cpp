// Tells ThreadSanitizer that a queued call happens after whatever came before it was posted.
#include <QCoreApplication>

#include <dlfcn.h>
#include <sanitizer/tsan_interface.h>

static char eventQueue;

template <typename Function>
static Function *inQt(const char *symbol)
{
    return reinterpret_cast<Function *>(dlsym(RTLD_NEXT, symbol));
}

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
