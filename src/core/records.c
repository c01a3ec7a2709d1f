/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/records.h"

#define SHARED_NAME TRUE
#define SHARED_TEXT FALSE
#define SHARED_LONG FALSE
#define SHARED_INT FALSE
#define DESCRIBE(store, name) { #name, SD_STORE_##store, SHARED_##store, offsetof (Record, name) },

#define DEFINE_TYPE(function, Type, FIELDS)                                              \
  static const SdRecordType *function (void)                                             \
  {                                                                                      \
    typedef Type Record;                                                                 \
    static const SdRecordField fields[] = { FIELDS (DESCRIBE) };                         \
    static const SdRecordType type = { sizeof (Record), fields, G_N_ELEMENTS (fields) }; \
    return &type;                                                                        \
  }

DEFINE_TYPE (session_type, SdSession, SD_SESSION_FIELDS)
DEFINE_TYPE (job_type, SdJob, SD_JOB_FIELDS)
DEFINE_TYPE (step_type, SdStep, SD_STEP_FIELDS)
DEFINE_TYPE (node_type, SdNodeRecord, SD_NODE_FIELDS)
DEFINE_TYPE (partition_type, SdPartitionRecord, SD_PARTITION_FIELDS)
DEFINE_TYPE (reservation_type, SdReservation, SD_RESERVATION_FIELDS)
DEFINE_TYPE (license_type, SdLicense, SD_LICENSE_FIELDS)
DEFINE_TYPE (burst_buffer_type, SdBurstBuffer, SD_BURST_BUFFER_FIELDS)
DEFINE_TYPE (limit_type, SdLimit, SD_LIMIT_FIELDS)
DEFINE_TYPE (run_type, SdRun, SD_RUN_FIELDS)
DEFINE_TYPE (event_type, SdEvent, SD_EVENT_FIELDS)
DEFINE_TYPE (rpc_type, SdRpc, SD_RPC_FIELDS)
DEFINE_TYPE (pair_type, SdPair, SD_PAIR_FIELDS)

const SdRecordType *
sd_source_type (SdSource source)
{
  switch (source)
    {
    case SD_SOURCE_SESSION:
      return session_type ();
    case SD_SOURCE_PARTITIONS:
      return partition_type ();
    case SD_SOURCE_NODES:
      return node_type ();
    case SD_SOURCE_MY_JOBS:
    case SD_SOURCE_JOBS:
      return job_type ();
    case SD_SOURCE_STEPS:
      return step_type ();
    case SD_SOURCE_RESERVATIONS:
      return reservation_type ();
    case SD_SOURCE_LICENSES:
      return license_type ();
    case SD_SOURCE_BURST_BUFFERS:
      return burst_buffer_type ();
    case SD_SOURCE_LIMITS:
      return limit_type ();
    case SD_SOURCE_HISTORY:
      return run_type ();
    case SD_SOURCE_EVENTS:
      return event_type ();
    case SD_SOURCE_RPCS:
      return rpc_type ();
    default:
      return pair_type ();
    }
}
