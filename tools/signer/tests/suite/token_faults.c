// A PKCS #11 module that is SoftHSM, but for the habits that files in the current folder ask for.
// It adds the PIN of each login to the file `logins`.

#include <dlfcn.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <unistd.h>

typedef unsigned long ck_ulong;

typedef struct {
  ck_ulong type;
  const void *value;
  ck_ulong length;
} attribute_t;

typedef struct {
  char names[96];
  ck_ulong flags;
} token_info_t;

// CK_FUNCTION_LIST of version 2.40.
typedef struct {
  unsigned char version[2];
  void *before_get_token_info[6];
  ck_ulong (*get_token_info)(ck_ulong, token_info_t *);
  void *before_login[11];
  ck_ulong (*login)(ck_ulong, ck_ulong, const char *, ck_ulong);
  void *logout;
  ck_ulong (*create_object)(ck_ulong, const attribute_t *, ck_ulong, ck_ulong *);
  void *before_get_attribute_value[3];
  ck_ulong (*get_attribute_value)(ck_ulong, ck_ulong, attribute_t *, ck_ulong);
  void *before_generate_key_pair[34];
  ck_ulong (*generate_key_pair)(ck_ulong, void *, attribute_t *, ck_ulong, attribute_t *, ck_ulong,
                                ck_ulong *, ck_ulong *);
  void *rest[8];
} functions_t;

enum {
  kCkaClass = 0,
  kCkaValue = 0x11,
  kCkaCertificateType = 0x80,
  kCkaSubject = 0x101,
  kCkaId = 0x102,
  kCkaPublicKeyInfo = 0x129,
  kCkaEcPoint = 0x181,
  kCkaAlwaysAuthenticate = 0x202,
  kCkfUserPinFinalTry = 0x20000,
  kCkoCertificate = 1,
  kCkrDeviceError = 0x30,
  kMaxFileBytes = 4096,
  kMaxAttributes = 32,
};

static functions_t real, ours;

static bool exists(const char *name) { return access(name, F_OK) == 0; }

// Zero if there is no such file.
static size_t read_file(const char *name, void *bytes) {
  FILE *file = fopen(name, "rb");
  if (file == NULL) {
    return 0;
  }
  size_t length = fread(bytes, 1, kMaxFileBytes, file);
  (void)fclose(file);
  return length;
}

static ck_ulong get_token_info(ck_ulong slot, token_info_t *info) {
  if (exists("device-error")) {
    return kCkrDeviceError;
  }
  ck_ulong result = real.get_token_info(slot, info);
  if (exists("final-try") || (exists("final-try-once-logged-in") && exists("logins"))) {
    info->flags |= kCkfUserPinFinalTry;
  }
  return result;
}

// The certificate has the id 01, and lasts for the session.
static ck_ulong add_certificate(ck_ulong session) {
  char der[kMaxFileBytes];
  size_t length = read_file("certificate", der);
  ck_ulong class = kCkoCertificate;
  ck_ulong x509 = 0;
  ck_ulong object = 0;
  attribute_t attributes[] = {{kCkaClass, &class, sizeof class},
                              {kCkaCertificateType, &x509, sizeof x509},
                              {kCkaSubject, "\x30\x00", 2},
                              {kCkaId, "\x01", 1},
                              {kCkaValue, der, length}};
  return length == 0 ? 0 : real.create_object(session, attributes, 5, &object);
}

static ck_ulong login(ck_ulong session, ck_ulong user, const char *pin, ck_ulong length) {
  FILE *log = fopen("logins", "a");
  if (log == NULL) {
    return kCkrDeviceError;
  }
  (void)fwrite(pin, 1, length, log);
  (void)fputc('\n', log);
  (void)fclose(log);
  ck_ulong result = real.login(session, user, pin, length);
  return result != 0 ? result : add_certificate(session);
}

static ck_ulong get_attribute_value(ck_ulong session, ck_ulong object, attribute_t *attributes,
                                    ck_ulong count) {
  const char *name = "";
  if (attributes->type == kCkaPublicKeyInfo) {
    name = "public-key-info";
  } else if (attributes->type == kCkaEcPoint) {
    name = "ec-point";
  }
  if (count != 1 || !exists(name)) {
    return real.get_attribute_value(session, object, attributes, count);
  }
  char unwanted[kMaxFileBytes];
  attributes->length = read_file(name, attributes->value ? (void *)attributes->value : unwanted);
  return 0;
}

// SoftHSM itself then demands a login inside each signature.
static ck_ulong generate_key_pair(ck_ulong session, void *mechanism, attribute_t *public,
                                  ck_ulong public_count, attribute_t *private,
                                  ck_ulong private_count, ck_ulong *public_key,
                                  ck_ulong *private_key) {
  bool always = exists("always-authenticate");
  attribute_t attributes[kMaxAttributes] = {{kCkaAlwaysAuthenticate, &always, sizeof always}};
  if (private_count >= kMaxAttributes) {
    return kCkrDeviceError;
  }
  for (size_t i = 0; i < private_count; i++) {
    attributes[i + 1] = private[i];
  }
  return real.generate_key_pair(session, mechanism, public, public_count, attributes,
                                private_count + 1, public_key, private_key);
}

ck_ulong C_GetFunctionList(functions_t **list) {
  void *softhsm = dlopen("/usr/lib/softhsm/libsofthsm2.so", RTLD_NOW);
  ck_ulong (*get_list)(functions_t **) = softhsm ? dlsym(softhsm, "C_GetFunctionList") : NULL;
  if (get_list == NULL || get_list(list) != 0) {
    return kCkrDeviceError;
  }
  ours = real = **list;
  ours.get_token_info = get_token_info;
  ours.login = login;
  ours.get_attribute_value = get_attribute_value;
  ours.generate_key_pair = generate_key_pair;
  *list = &ours;
  return 0;
}
